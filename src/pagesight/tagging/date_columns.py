"""Reading a column of dates by the one order, or language, that fits all of it."""

from collections.abc import Sequence
from datetime import date

from pagesight.tagging.dates import Day, PrintedDate, common_languages, scan_dates
from pagesight.tagging.reading import Column, Hints, Problem, Reading, clearest, column_of, quoted

# Elsewhere, as in Canada or Sweden, the official order is only one of those in use.
_YEAR_ALWAYS_FIRST = ("zh", "ja", "ko", "hu")


def value_of(day: Day) -> date | str:
    """A date, or in ISO 8601 as much of it as is known."""
    if day.year is None:
        return f"--{day.month:02}-{day.day:02}"
    if day.month is None:
        return f"{day.year:04}"
    return f"{day.year:04}-{day.month:02}" if day.day is None else date(day.year, day.month, day.day)


def _order_of(found: PrintedDate, locale_order: str) -> str:
    """A locale that starts with the year puts the month before the day also where the year is missing."""
    return "mdy" if locale_order == "ymd" and not found.complete else locale_order


def _by_order(found: PrintedDate, fitting: set[str], hints: Hints) -> tuple[Day, bool]:
    """The date, and whether it is certain."""
    orders = [order for order in found.options if order in fitting]
    consistent = bool(orders)
    orders = orders or list(found.options)
    if hints.stated and (order := _order_of(found, hints.stated.date_order)) in orders:
        return found.options[order], True
    spoken = hints.spoken
    spoken_order = _order_of(found, spoken.date_order) if spoken else None
    if spoken_order != "ymd" and len(orders) > 1:  # a short year comes first only where that is the custom
        orders = [order for order in orders if order != "ymd"]
    if len({found.options[order] for order in orders}) == 1:
        return found.options[orders[0]], True
    if spoken and spoken.date_order == "ymd" and spoken_order in orders:
        return found.options[spoken_order], consistent and spoken.language in _YEAR_ALWAYS_FIRST
    if found.dotted and "dmy" in orders:  # those who put the month first do not use dots
        return found.options["dmy"], consistent
    if spoken and spoken_order in orders:
        return found.options[spoken_order], consistent and (spoken.regional or spoken.language != "en")
    return found.options[orders[0]], False


def _by_language(found: PrintedDate, fitting: set[str], hints: Hints) -> tuple[Day, bool]:
    """The date, and whether it is certain: `listopad` is November in Czech and October in Croatian."""
    languages = set(found.options)
    stated, spoken = ({it.language} if it else set() for it in (hints.stated, hints.spoken))
    for preferred in (stated, fitting, spoken, {"en"}, common_languages()):
        languages = (languages & preferred) or languages
    days = [found.options[language] for language in sorted(languages)]
    return max(days, key=days.count), len(set(days)) == 1


def _fitting(column: list[PrintedDate]) -> set[str]:
    """The orders or languages under which all of the dates exist."""
    options = [set(found.options) for found in column if "" not in found.options]
    return set.intersection(*options) if options else set()


def settle_dates(
    texts: Sequence[str], dates: Sequence[PrintedDate | None], hints: Hints
) -> tuple[list[Day | None], list[Problem]]:
    orders = _fitting([found for found in dates if found and not found.named])
    languages = _fitting([found for found in dates if found and found.named])
    days: list[Day | None] = []
    problems: list[Problem] = []
    for index, found in enumerate(dates):
        if not found:
            days.append(None)
            continue
        day, certain = _by_language(found, languages, hints) if found.named else _by_order(found, orders, hints)
        days.append(day)
        if not certain and not problems:
            other = next(option for option in found.options.values() if option != day)
            message = (
                f"{quoted(texts[index])} was read as {value_of(day)}, but may be {value_of(other)}; "
                "set `locale` in the schema to settle it"
            )
            problems.append(Problem("ambiguous-date", message, index))
    return days, problems


def read_dates(texts: Sequence[str], hints: Hints) -> Column:
    dates, ties = clearest(texts, scan_dates, "ambiguous-date")
    days, doubts = settle_dates(texts, dates, hints)
    readings = [Reading(value_of(day), day._asdict()) if day else None for day in days]
    return column_of(texts, readings, "a date", ties + doubts)
