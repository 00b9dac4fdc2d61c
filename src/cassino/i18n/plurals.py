"""Plural categories, from a language's rules as CLDR writes them (Unicode TR35, part 3)."""

import re
from collections.abc import Mapping

_RELATION = re.compile(r"([nivwftce])(?: % (\d+))? (!?=) ([\d.,]+)")


def plural_category(rules: Mapping[str, str], number: float) -> str:
    """The first category whose rule holds. As on the page, 1.0 is 1, and three decimals count."""
    whole, _, fraction = f"{abs(number):.3f}".rstrip("0").partition(".")
    operands = {"n": abs(number), "i": int(whole), "c": 0, "e": 0}
    operands |= dict.fromkeys("vw", len(fraction)) | dict.fromkeys("ft", int(fraction or 0))
    for category, rule in rules.items():
        if any(all(_holds(each, operands) for each in case.split(" and ")) for case in rule.split(" or ")):
            return category
    return "other"


def _holds(relation: str, operands: Mapping[str, float]) -> bool:
    parts = _RELATION.fullmatch(relation)
    if not parts:
        raise ValueError(f"{relation!r} is not a relation of a CLDR plural rule")
    operand, modulus, sign, ranges = parts.groups()
    value = operands[operand] % int(modulus) if modulus else operands[operand]
    ends = (each.split("..") for each in ranges.split(","))
    is_among = value % 1 == 0 and any(int(each[0]) <= value <= int(each[-1]) for each in ends)
    return is_among == (sign == "=")
