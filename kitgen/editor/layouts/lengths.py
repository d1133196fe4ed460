"""Changes a written length by some millimetres, in the units that it is written in."""

import re

from kitgen import units

_TERM_END = re.compile(r"(?<=[^\s+-]) *([+-]) *")
_UNIT = re.compile(r"[^\d\s.,/¼½¾⅛⅜⅝⅞−–-]*$")
_OFFSET = re.compile(r" ([+-]) ([0-9.]+)mm$")
_CLOSE_ENOUGH = 0.005  # Millimetres.


def in_unit(mm: float, unit: str = "mm", mm_in_one: float = 1) -> str:
    """A length with as few decimals as will do."""
    number = mm / mm_in_one
    shortest = (round(number, places) for places in range(5))
    close = next((n for n in shortest if abs(n * mm_in_one - mm) <= _CLOSE_ENOUGH), number)
    return f"{close:.5f}".rstrip("0").rstrip(".") + unit if close else "0"


def lengthened(written: str, change: float, whole: float, u: float) -> str:
    """The length plus `change`, where 100% is `whole` and 1u is `u`.

    Of a sum, the fixed part changes, and so what was a share of the piece stays one.
    """
    parts = _TERM_END.split(written.strip())
    signs, terms = ["+", *parts[1::2]], parts[::2]
    found = [match[0] if (match := _UNIT.search(term)) else "" for term in terms]
    chosen = min(range(len(terms)), key=lambda n: (found[n] == "%", found[n].lower() == "u", -n))
    term, unit = terms[chosen], found[chosen]
    if size := {"%": whole / 100, "u": u}.get(unit.lower()):
        now = float(term.removesuffix(unit)) * size
    else:
        now, size = units.length_mm(term), units.length_mm(f"1{unit}")
    wanted = now * (-1 if signs[chosen] == "-" else 1) + change
    unit = unit or ("" if now else "mm")
    if chosen:
        signs[chosen], wanted = "-" if wanted < 0 else "+", abs(wanted)
    terms[chosen] = in_unit(wanted, unit, size)
    later = (f" {sign} {term}" for sign, term in zip(signs[1:], terms[1:], strict=True))
    return terms[0] + "".join(each for each in later if each[3:] != "0")


def with_offset(expression: str, change: float) -> str:
    """An expression with millimetres added after it. It is otherwise left as it is."""
    if offset := _OFFSET.search(expression):
        expression, change = expression[: offset.start()], change + float(offset[1] + offset[2])
    length = in_unit(abs(change))
    return expression if length == "0" else f"{expression} {'-' if change < 0 else '+'} {length}"


def is_never_blank(expression: str) -> bool:
    """Whether it gives a length on every piece, so that an offset can follow it."""
    if "{%" in expression:
        return False
    if re.sub(r"\{\{.*?\}\}", "", expression).strip():
        return True
    is_ours = re.fullmatch(
        r"\{\{ *(?:piece|item|cell)\.(?:\w*(?:width|height|left|top)) *\}\}", expression
    )
    has_choice = " if " in expression or re.search(r"""''|""|none""", expression)
    return bool(is_ours or (re.search(r"[*/+] | - ", expression) and not has_choice))
