import pytest
from hypothesis import given
from hypothesis import strategies as st

from kitgen import markup
from kitgen.markup import Run


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("", []),
        ("a **b** *c*", [Run("a "), Run("b", bold=True), Run(" "), Run("c", italic=True)]),
        ("***a***", [Run("a", bold=True, italic=True)]),
        ("**a *b***", [Run("a ", bold=True), Run("b", bold=True, italic=True)]),
        ("**:church:**", [Run("church", bold=True, icon=True)]),
        ("a:church::church:", [Run("a"), Run("church", icon=True), Run("church", icon=True)]),
        (":nope:church:", [Run(":nope"), Run("church", icon=True)]),
    ],
)
def test_runs(text, runs):
    assert list(markup.parse(text)) == runs


@pytest.mark.parametrize("text", ["4:3:4", "2*3*4", "2 * 3 * 4", "note*", "**", "<b>&", ":nope:"])
def test_all_else_is_printed_as_typed(text):
    assert markup.parse(text) == (Run(text),)


def test_tags_in_cells():
    runs = markup.parse(markup.from_tags("<B>a</b><br/><i>b</i></i> <u> a < b"))
    assert runs == (Run("a", bold=True), Run("\n"), Run("b", italic=True), Run(" <u> a < b"))


def test_plain_words():
    assert markup.plain(markup.bold("Take *the* :gold-bar:")) == "Take the gold bar"


@given(st.text("ab *:\n", max_size=30))
def test_only_stars_are_ever_taken_out(text):
    assert markup.plain(text).replace("*", "") == text.replace("*", "")
