"""Amounts of credits."""

import re
from functools import lru_cache

from muster.rules.errors import MusterError
from muster.typed.punctuation import shown

MAX_DIGITS = 18

_AMOUNT = re.compile(
    r"(?i)([-+−–]?) ?(?:(?:cash|credits?):? ?|([km]?)cr\.? ?|[$€£] ?)?([-+−–]?)"
    r"([0-9](?:[0-9.,'’ ]{0,30}[0-9])?) ?([km]?) ?(?:cr\.?|credits?|[$€£])?\.?"
)
# One separator is used for all the thousands, and a different one may start the decimals.
_NUMBER = r"([1-9]\d{0,2}([,.'’ ])\d{3}(?:\2\d{3})*|\d+)(?:(?!\2)([.,]\d+))?"
_ZEROS = {"": 0, "k": 3, "m": 6}


def is_cash(text: str) -> bool:
    return bool(_AMOUNT.fullmatch(" ".join(text.split())))


@lru_cache(256)
def read_cash(text: str) -> int:
    """Read `Cr10,000`, `5000 CR`, `-500` or `KCr84`. Credits are whole, so `Cr6.000` is 6,000."""

    def refuse(cause: str) -> MusterError:
        return MusterError(f"{shown(text)} {cause} Write it like Cr10,000 or -Cr500.", "text")

    if not text.strip():
        raise MusterError("Type an amount of credits, like 500 or Cr10,000.", "text")
    match = _AMOUNT.fullmatch(" ".join(text.split()))
    if not match or (match[1] and match[3]) or (match[2] and match[5]):
        raise refuse("is not an amount of credits.")
    zeros = _ZEROS[(match[2] or match[5]).casefold()]
    if zeros and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", match[4]):
        raise refuse("has a dot that could be a decimal point or a thousands separator.")
    number = re.fullmatch(_NUMBER, match[4])
    # Cr10,00 is more likely a slip for Cr10,000 than ten credits to the penny.
    if not number or (not zeros and re.fullmatch(r"\d+(?:,\d+|\.\d{3,})", match[4]) and number[3]):
        raise refuse("has its thousands wrongly marked.")
    whole, decimals = number[1], (number[3] or "")[1:]
    if decimals[zeros:].strip("0"):
        raise refuse("is not a whole number of credits.")
    digits = "".join(filter(str.isdigit, whole)) + decimals[:zeros].ljust(zeros, "0")
    if len(digits) > MAX_DIGITS:
        raise refuse(f"is past the limit of {MAX_DIGITS} digits.")
    return int(digits) * (1 if match[1] + match[3] in ("", "+") else -1)
