"""The Imperial calendar. A date is a count of days, and is written `198-1106`."""

import re

from muster.rules.errors import MusterError
from muster.rules.improvement import YEAR_DAYS

HOLIDAY = 1
WEEK = ("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday")


def date_of(day: int, year: int) -> int:
    return year * YEAR_DAYS + day - 1


def day_of(date: int) -> int:
    return date % YEAR_DAYS + 1


def format_date(date: int) -> str:
    return f"{day_of(date):03}-{date // YEAR_DAYS:04}"


def weekday(date: int) -> str:
    """Return the day's name. Holiday belongs to no week, so the year has exactly 52 weeks."""
    day = day_of(date)
    return "Holiday" if day == HOLIDAY else WEEK[(day - HOLIDAY - 1) % len(WEEK)]


def days_until(day: int, date: int) -> int:
    """Count the days until that day of the year, which is a whole year if it is today."""
    return (day - day_of(date) - 1) % YEAR_DAYS + 1


def birthdate(age: int, birthday: int, today: int) -> int | None:
    """Return the date of birth, or None if it would be before the calendar's year 0."""
    year = today // YEAR_DAYS - age
    if birthday > day_of(today):
        year -= 1
    return date_of(birthday, year) if year >= 0 else None


def parse_date(typed: str) -> int:
    """Read a date with the day first. A year of four digits may also come first."""
    text = re.sub(r"\s*(IC)?", "", typed, flags=re.IGNORECASE)
    match = re.fullmatch(r"(?P<day>\d{1,3})[-–/](?P<year>\d{1,4})", text) or re.fullmatch(
        r"(?P<year>\d{4})[-–/](?P<day>\d{1,3})", text
    )
    if not match or not 1 <= int(match["day"]) <= YEAR_DAYS:
        raise MusterError(
            f"'{typed}' is not a date. Write the day, from 001 to 365, and the year: 198-1106.",
            "date",
        )
    return date_of(int(match["day"]), int(match["year"]))
