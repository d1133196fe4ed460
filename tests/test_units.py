import pytest

from kitgen.units import TooLongError, length_mm, size_mm


@pytest.mark.parametrize(
    ("text", "mm"),
    [
        ("38", 38),
        ("3.8 CM", 38),
        ("1,5in", 38.1),
        ("3/4in", 19.05),
        ("1 1/2 inches", 38.1),
        ("1½″", 38.1),
        ("72pt", 25.4),
        ("4ft", 1219.2),
        ("−2mm", -2),
    ],
)
def test_lengths(text, mm):
    assert length_mm(text) == pytest.approx(mm)


@pytest.mark.parametrize("text", ["", "mm", "1/0in", "3 yards", "nan", "1e3", "1,000mm", "1 2mm"])
def test_bad_lengths(text):
    with pytest.raises(ValueError, match="not a length"):
        length_mm(text)


def test_the_longest_length():
    assert length_mm("1000cm") == 10_000
    with pytest.raises(TooLongError):
        length_mm("1001cm")


@pytest.mark.parametrize(
    ("text", "mm"),
    [
        ("Mini US", (41, 63)),
        ("2.5 × 3.5in", (63.5, 88.9)),
        ("1in x 20", (25.4, 20)),
        ("½in", (12.7, 12.7)),
    ],
)
def test_sizes(text, mm):
    assert size_mm(text) == pytest.approx(mm)


@pytest.mark.parametrize("text", ["pokr", "0x5mm", "-3mm", "1x2x3", "63x"])
def test_bad_sizes(text):
    with pytest.raises(ValueError, match="is not a"):
        size_mm(text)
