"""Finding dates, in numbers or with the month's name in any of CLDR's languages."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from pagesight.tagging.cldr import table
from pagesight.tagging.lexicon import Lexicon, key_of
from pagesight.tagging.span import Span
from pagesight.tagging.text import LETTER, on_digits

_YEAR = "(?:1[0-9]|2[01])[0-9]{2}"
_NUMERIC = re.compile(
    r"(?<![0-9])(?<![0-9][.,/:])(?:"
    rf"(?P<cjk>(?:(?P<cjk_y>{_YEAR}|(?:令和|平成) ?[0-9]{{1,2}}|1[01][0-9]) ?[年년] ?)?"
    r"(?P<cjk_m>[0-9]{1,2}) ?[月월](?: ?(?P<cjk_d>[0-9]{1,2}) ?[日일号號])?)"
    rf"|(?P<ymd>{_YEAR}(?P<a>[-/]|\. ?)[0-9]{{1,2}}(?P=a)[0-9]{{1,2}}(?:\.(?![0-9]))?)"
    r"|(?P<three>[0-9]{1,2}(?:(?P<b>[-/])[0-9]{1,2}(?P=b)|\. ?[0-9]{1,2}\. ?(?=[0-9]{4})|(?P<c>\. ?)[0-9]{1,2}(?P=c))"
    rf"(?:{_YEAR}|[0-9]{{2}}))"
    rf"|(?P<spaced>[0-9]{{1,2}} (?P<d>[-/.]) [0-9]{{1,2}} (?P=d) {_YEAR})"
    r"|(?P<korean>[0-9]{2}\. [0-9]{1,2}\. [0-9]\.)"
    rf"|(?P<ym>{_YEAR}[-/][01][0-9]|[01]?[0-9][/.]{_YEAR})"
    r"|(?P<two>[0-9]{1,2}(?:/[0-9]{1,2}|\. ?[0-9]{1,2}\.| \. [0-9]{1,2} \.))"
    r"|(?P<padded>(?<![0-9]-)[0-3][0-9][-.][0-3][0-9](?!-[0-9]))"
    rf"|(?P<compact>{_YEAR}[01][0-9][0-3][0-9])"
    rf"|(?P<year>{_YEAR})"
    r")(?:(?<=[日일号號])|(?![0-9]|[.,/:][0-9]))"
)
# Vietnamese counts its months: "3 tháng 4 năm 2025".
_COUNTED = re.compile(
    rf"(?i)(?:(?<![0-9])([0-9]{{1,2}}) )?(?:tháng|thg) ([0-9]{{1,2}})(?![0-9])(?:(?:,| năm)? ({_YEAR}))?"
)
_ORDINAL = "(?i: (?:st|nd|rd|th)(?![a-z])|st|nd|rd|th|er|re|º|°|-?го|-?е|-?[a-z]{1,2}(?= ))"
_UNTIL = rf"(?:\.? ?[-–] ?[0-9]{{1,2}}{_ORDINAL}?)?"  # of a run of days, the first is taken
_GAP = r"(?P<gap>[^0-9]{0,14})"
_DAY_BEFORE = re.compile(rf"(?<![0-9{LETTER}])(?<![0-9][.,:/])(?P<day>[0-9]{{1,2}}){_ORDINAL}?{_UNTIL}{_GAP}$")
_YEAR_BEFORE = re.compile(rf"(?<![0-9])(?<![0-9][.,:/])(?P<year>{_YEAR}){_GAP}$")
_DAY_AFTER = re.compile(
    rf"{_GAP}(?P<day>[0-9]{{1,2}})(?![0-9]|[.:][0-9]|,[0-9]{{2,3}}(?![0-9])){_ORDINAL}?{_UNTIL}(?![0-9])"
)
_YEAR_AFTER = re.compile(rf"{_GAP}(?P<year>{_YEAR}|25[0-9]{{2}})(?![0-9]|[.,:][0-9])(?: ?(?:г|р|года|року)\b\.?)?")
_SHORT_YEAR = re.compile(
    r"(?:[-/]|\.? '|\.? (?=[0-9]{2}$)|(?P<loose> |))(?P<year>[0-9]{2})(?![0-9]|[.,:h][0-9]| ?[ap]m)"
)
_SHORT_YEAR_AFTER_DAY = re.compile(r"(?: ?,? ?'|, (?=[0-9]{2}$))(?P<year>[0-9]{2})(?![0-9]|[.,:][0-9])")
_APOSTROPHE_YEAR = re.compile(r"\.? '(?P<year>[0-9]{2})(?![0-9]|[.,:][0-9])")
_FIRST_DAY = re.compile(r"(?<![0-9.])(?P<day>[0-9]{1,2})\. ?[-–] ?$")  # 4.-6.7.2025
_WEEKDAY = re.compile(r"(?<![\w-])(?P<name>[^\W\d]+(?:-feira)?)(?P<mark>\.?,?) (?:the |den |le |el )?$")
_PUNCTUATION = re.compile(r"[.,'׳]{0,2}(?: {0,3}|[-/])|\.? , ?")
# A year with a day not far from it, or three numbers in a row.
_MAY_BE_FULL = re.compile(
    r"[0-9](?:[^0-9]{1,28}[12][0-9]{3}|[0-9]{3}[^0-9]{1,28}[0-9]{1,2}(?![0-9])|[-/.][0-9]{1,2}[-/.][0-9]|-[^0-9]{3}-[0-9])"
)
# Spellings that sites use and CLDR lacks.
_EVERYDAY_MONTHS = {"mrz": "3:de"}
_EVERYDAY_WEEKDAYS = ("tues", "weds", "thur", "thurs")
_BUDDHIST_ERA = 543
_JAPANESE_ERAS, _TAIWANESE_ERA = {"令和": 2018, "平成": 1988}, 1911  # the year before the first
_AFTER_WEEKDAY = 0.6  # the least support of a day and a month that follow one
_CENTURY_TURNS = 69  # as in POSIX: 68 is 2068, and 69 is 1969


class Day(NamedTuple):
    """As much of a date as was printed."""

    year: int | None
    month: int | None
    day: int | None

    @property
    def complete(self) -> bool:
        return None not in self

    @property
    def exists(self) -> bool:
        try:
            date(self.year or 2000, 1 if self.month is None else self.month, 1 if self.day is None else self.day)
        except ValueError:
            return False
        return True


class PrintedDate(NamedTuple):
    """`options` holds what the date is under each order of its numbers, or in each language of its month."""

    start: int
    end: int
    support: float
    options: dict[str, Day]
    named: bool = False
    dotted: bool = False

    @property
    def complete(self) -> bool:
        return next(iter(self.options.values())).complete


def _full_year(printed: str) -> int:
    if era := _JAPANESE_ERAS.get(printed[:2]):
        return era + int(printed[2:])
    year = int(printed)
    if len(printed) == 3:
        return _TAIWANESE_ERA + year
    if len(printed) == 2:
        return year + (2000 if year < _CENTURY_TURNS else 1900)
    return year - _BUDDHIST_ERA if year >= 2500 else year


def _existing(options: dict[str, Day]) -> dict[str, Day]:
    return {key: day for key, day in options.items() if day.exists}


def _numeric_options(match: re.Match[str]) -> tuple[float, dict[str, Day]]:
    numbers = re.findall("[0-9]+", match[0])
    first, *rest = map(int, numbers)
    if match["cjk"]:
        month, day_number = (int(match[part]) if match[part] else None for part in ("cjk_m", "cjk_d"))
        day = Day(_full_year(match["cjk_y"]) if match["cjk_y"] else None, month, day_number)
        return (0.95 if day.complete else 0.8 if rest else 0), {"": day}
    if match["ymd"]:
        return 0.95, {"": Day(first, *rest)}
    if match["korean"]:
        return 0.75, {"ymd": Day(_full_year(numbers[0]), *rest)}
    if match["three"] or match["spaced"]:
        year = _full_year(numbers[2])
        options = {"dmy": Day(year, rest[0], first), "mdy": Day(year, first, rest[0])}
        if len(numbers[2]) == 4:
            return 0.95, options
        return 0.75, options | ({"ymd": Day(_full_year(numbers[0]), *rest)} if len(numbers[0]) == 2 else {})
    if match["ym"]:
        return (0.3 if "." in match[0] else 0.6), {"": Day(max(first, *rest), min(first, *rest), None)}
    if match["two"]:
        options = {"dmy": Day(None, rest[0], first), "mdy": Day(None, first, rest[0])}
        return (0.7 if "." in match[0] else 0.5 if len(match[0]) == 5 else 0.25), options
    if match["padded"]:  # more often a price, a time or a score
        return 0.15, {"dmy": Day(None, rest[0], first)} if "." in match[0] else {"mdy": Day(None, first, rest[0])}
    if match["compact"]:
        return 0.3, {"": Day(first // 10000, first // 100 % 100, first % 100)}
    return 0.3, {"": Day(first, None, None)}


def _numeric_dates(text: str) -> Iterator[PrintedDate]:
    for match in _NUMERIC.finditer(text):
        support, options = _numeric_options(match)
        if support < 0.9 and _touches_word(text, *match.span()):
            continue
        if support and (options := _existing(options)):
            yield _from_first_day(text, PrintedDate(*match.span(), support, options, dotted="." in match[0]))
    if "th" in text.lower():
        for match in _COUNTED.finditer(text):
            day = Day(*(int(number) if number else None for number in match.groups()[::-1]))
            if day.exists and (day.day or day.year):
                yield PrintedDate(*match.span(), 0.95 if day.complete else 0.8, {"": day})


def _from_first_day(text: str, found: PrintedDate) -> PrintedDate:
    last = found.options.get("dmy")
    first = _FIRST_DAY.search(text, max(found.start - 6, 0), found.start) if found.dotted else None
    if first and last and 0 < int(first["day"]) < (last.day or 0):
        return found._replace(start=first.start(), options={"dmy": last._replace(day=int(first["day"]))})
    return found


def _touches_word(text: str, start: int, end: int) -> bool:
    return bool(re.search(f"[{LETTER}$£€%]", text[max(start - 1, 0) : start] + text[end : end + 1]))


@cache
def _months() -> Lexicon[str]:
    return Lexicon(_EVERYDAY_MONTHS | table("dates")["months"])


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(table("dates")[kind])


def common_languages() -> frozenset[str]:
    return _words("common_languages")


@lru_cache(maxsize=1024)
def _months_by_language(meaning: str) -> dict[str, int]:
    entries = (entry.split(":") for entry in meaning.split())
    return {language: int(number) for number, languages in entries for language in languages.split(",")}


@lru_cache(maxsize=4096)
def _is_filler(gap: str, meaning: str) -> bool:
    """Whether `gap` may stand within a date, like `, ` or ` de `, in a language that has this month."""
    if _PUNCTUATION.fullmatch(gap):
        return True
    words = set(key_of(gap).split())
    if not words or re.search(r"[:;|–—]| \(|\) ", gap):
        return False
    fillers = table("dates")["fillers"]
    return any(words.issubset(fillers.get(language, ())) for language in _months_by_language(meaning))


def _around_month(
    text: str, month: tuple[int, int, str], free: int, next_month: int
) -> tuple[int, int, str | None, str | None]:
    """The extent, day and year of the date around a month's name, which begins no earlier than `free`."""
    start, end, meaning = month

    def before(pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        match = pattern.search(text, max(position - 24, free), position)
        return match if match and _is_filler(match["gap"], meaning) else None

    def after(pattern: re.Pattern[str], position: int) -> re.Match[str] | None:
        match = pattern.match(text, position)
        return match if match and _is_filler(match["gap"], meaning) else None

    day_before, day_after = before(_DAY_BEFORE, start), after(_DAY_AFTER, end)
    if not day_before and (year := _APOSTROPHE_YEAR.match(text, end)):
        return start, year.end(), None, year["year"]
    if day_after and (
        year := after(_YEAR_AFTER, day_after.end()) or _SHORT_YEAR_AFTER_DAY.match(text, day_after.end())
    ):
        return start, year.end(), day_after["day"], year["year"]
    if day_before:
        if year := after(_YEAR_AFTER, end):
            return day_before.start(), year.end(), day_before["day"], year["year"]
        if year := before(_YEAR_BEFORE, day_before.start()):
            return year.start(), end, day_before["day"], year["year"]
        year = _SHORT_YEAR.match(text, end)
        # In "3 Apr 25 apples" the 25 is no year; a day padded with a zero, or no space, shows a fixed format.
        is_next_day = year and 0 <= next_month - year.end() <= 1  # 01 Apr 02 Apr
        if year and not is_next_day and (not year["loose"] or (len(day_before["day"]) == 2 and end - start == 3)):
            return day_before.start(), year.end(), day_before["day"], year["year"]
        return day_before.start(), end, day_before["day"], None
    if not day_after and (year := after(_YEAR_AFTER, end)):
        return start, year.end(), None, year["year"]
    year = before(_YEAR_BEFORE, start)
    return (
        year.start() if year else start,
        day_after.end() if day_after else end,
        day_after["day"] if day_after else None,
        year["year"] if year else None,
    )


def _named_dates(text: str) -> Iterator[PrintedDate]:
    names = list(_months().find(text))
    free = 0
    for index, (name_start, name_end, meaning) in enumerate(names):
        following = names[index + 1] if index + 1 < len(names) else None
        # Only a month of the same language rivals a short year; any word may be a month in some other.
        is_rival = (
            following
            and _months_by_language(following[2]).keys() & _months_by_language(meaning).keys() & common_languages()
        )
        start, end, day, year = _around_month(text, names[index], free, following[0] if following and is_rival else -1)
        if not (day or year):
            continue
        months = _months_by_language(meaning)
        full_year, day_number = _full_year(year) if year else None, int(day) if day else None
        options = _existing({language: Day(full_year, month, day_number) for language, month in months.items()})
        # Among so many languages, many a short word is some month, so these need more of a date around them.
        is_common = not common_languages().isdisjoint(months)
        is_evident = is_common and (name_end - name_start > 4 or ("en" in months and text[name_start].isupper()))
        if day and year and (is_common or len(year) == 4):
            support = 0.95 if is_common else 0.6
        else:
            support = 0.8 if is_evident else 0.5 if is_common else 0
        if options and support:
            free = end if is_evident and day else free
            yield PrintedDate(start, end, support, options, named=True)


def _with_weekday(text: str, found: PrintedDate, free: int) -> PrintedDate:
    if found.start <= free or not next(iter(found.options.values())).day:
        return found
    match = _WEEKDAY.search(text, max(free, found.start - 24), found.start)
    if not match:
        return found
    name = key_of(match["name"])
    is_short = name in _words("short_weekdays") or name in _EVERYDAY_WEEKDAYS
    if name in _words("weekdays") or (is_short and (match["mark"] or not match.start())):
        return found._replace(start=match.start(), support=max(found.support, _AFTER_WEEKDAY))
    return found


def scan_dates(text: str) -> list[PrintedDate]:
    """The dates in plain text. Of two that overlap, the clearer and then the longer is kept."""
    kept: list[PrintedDate] = []
    for found in sorted([*_numeric_dates(text), *_named_dates(text)], key=lambda it: it.start):
        if not kept or kept[-1].end <= found.start:
            kept.append(found)
        elif (found.support, found.end - found.start) > (kept[-1].support, kept[-1].end - kept[-1].start):
            kept[-1] = found
    return [_with_weekday(text, found, kept[index - 1].end if index else 0) for index, found in enumerate(kept)]


def full_date_extents(text: str) -> list[tuple[int, int]]:
    """Where plain text holds unmistakable dates, whose digits are no numbers of their own."""
    if len(text) < 6 or not _MAY_BE_FULL.search(text):
        return []
    return [(found.start, found.end) for found in scan_dates(text) if found.complete and found.support > 0.7]


@on_digits
def tag_dates(text: str) -> list[Span]:
    return [Span(*found[:3]) for found in scan_dates(text)]
