"""Times of day."""

import re
from collections.abc import Iterator, Sequence
from datetime import time
from typing import NamedTuple

from pagesight.tagging.reading import Column, Hints, Reading, clearest, column_of
from pagesight.tagging.span import Span
from pagesight.tagging.text import LETTER, on_digits

_MORNING = "午前|上午|凌晨|清晨|早上|오전"
_EVENING = "午後|下午|中午|晚上|오후"
_TIME = re.compile(
    rf"(?:(?P<period>{_MORNING}|{_EVENING}) ?)?(?<![0-9])(?:"
    r"(?P<hour>[0-9]{1,2})(?: ?[時时点點시](?![間间간])"
    r"(?: ?(?P<minute>[0-9]{1,2}) ?[分분](?: ?(?P<second>[0-9]{1,2}) ?[秒초])?)?"
    r"| ?[hH] ?(?P<after_h>[0-9]{2})(?![0-9]|[.:][0-9]))"
    r"|(?P<run>[0-9]+(?:[.:][0-9]+)*))"
)
_CLOCK = re.compile(r"([0-9]{1,2})(?::([0-9]{2})(?::([0-9]{2})(?:\.[0-9]+)?)?|\.([0-9]{2}))")
_PAIR = re.compile(r"([0-9]{1,2})([.:])([0-9]{2})")
_TIGHT_ROW = re.compile(r"(?:[0-9]{1,2}[.:][0-9]{2}){2,}")
_SPACED_MINUTES = re.compile(r" ([0-5][0-9])(?![0-9]|[.,:][0-9])")
_NOTED_MINUTES = re.compile(r"[a-wyz]([0-5][0-9])(?![^\W_]|[.,:][0-9])")  # 07a16, but 10x15 is a size
_AM = r"[aA](?:\. ?[mM]\.?|[mM])|π\.μ\.|ص|PG|ÖÖ"
_PM = r"[pP](?:\. ?[mM]\.?|[mM])|μ\.μ\.|م|PTG|ÖS"
_ENDING = re.compile(
    rf"(?: ?(?:(?P<am>{_AM})|(?P<pm>{_PM})|(?P<word>Uhr|uur|o'clock|hrs|hod\.?|h|น\.))"
    rf"|(?P<letter> [ap]$|[{LETTER}]{{1,2}}))(?![^\W_])|(?=[*†‡#§°^+¹²³⁰-⁹ᴬ-ᵛ])"
)
_UNTIL = re.compile(rf" ?(?:[-–—]|to) ?(?P<hour>1[0-2]|[1-9])(?:[:.][0-5][0-9])? ?(?:(?P<am>{_AM})|{_PM})(?![^\W_])")
_FOOTNOTE = re.compile(r"(?:[*†‡#§°^¹²³⁰-⁹ᴬ-ᵛ]|\+(?![0-9])){0,3}")
_NOT_BEFORE = re.compile(rf"(?:[$£¥₠-₿] ?|[{LETTER}]{{2}})$")
_NOT_AFTER = re.compile(rf" ?[%$£¥₠-₿]|[{LETTER}]{{3}}")
_PART_OF_NUMBER = re.compile(r"[0-9][,/'-]$|^[,/'-][0-9]")
_LAST_HOUR = 29  # timetables count on past midnight

_COLON = 0.95
_NAMED = 0.85  # by a word such as `pm` or `Uhr`
_POINT = 0.7
_FOUR_DIGITS = 0.4
_BARE = 0.2


class Clock(NamedTuple):
    start: int
    end: int
    support: float
    hour: int
    minute: int = 0
    second: int = 0
    mark: str = ""  # "am", "pm", or a letter that may stand for one of them or for a footnote

    def time(self, *, letters_are_periods: bool = True) -> time:
        hour = self.hour % 24
        period = self.mark + "m" if letters_are_periods and self.mark in ("a", "p") else self.mark
        if period in ("am", "pm") and self.hour <= 12:
            hour = self.hour % 12 + (12 if period == "pm" else 0)
        return time(hour, self.minute, self.second)


def scan_times(text: str) -> Iterator[Clock]:
    """The times in plain text."""
    free = 0
    for match in _TIME.finditer(text):
        if match.start() < free:
            continue
        for bare in _clocks_in(text, match):
            clock = _in_context(text, bare, match["period"])
            if clock and clock.hour <= _LAST_HOUR and clock.minute < 60 and clock.second < 60:
                free = clock.end
                yield clock


def _clocks_in(text: str, match: re.Match[str]) -> Iterator[Clock]:
    (start, end), run = match.span(), match["run"]
    if not run:
        minute, second = int(match["minute"] or match["after_h"] or 0), int(match["second"] or 0)
        yield Clock(start, end, _POINT if match["after_h"] else _NAMED, int(match["hour"]), minute, second)
    elif run.isdigit():
        if len(run) > 4 or (_is_in_number(text, start, end) and not _UNTIL.match(text, end)):
            return
        if len(run) > 2:
            yield Clock(start, end, _FOUR_DIGITS if len(run) == 4 else _BARE, int(run[:-2]), int(run[-2:]))
        elif minutes := _SPACED_MINUTES.match(text, end):
            yield Clock(start, minutes.end(), _BARE, int(run), int(minutes[1]))
        elif len(run) == 2 and (minutes := _NOTED_MINUTES.match(text, end)):
            yield Clock(start, minutes.end(), _FOUR_DIGITS, int(run), int(minutes[1]))
        else:
            yield Clock(start, end, 0, int(run))  # a time only if a word such as `pm` follows
    elif clock := _CLOCK.fullmatch(run):
        hour, minute = int(clock[1]), int(clock[2] or clock[4])
        if not (clock[4] and text[end : end + 1] == "." and 1 <= minute <= 12 and hour):  # 24.12. is a date
            yield Clock(start, end, _POINT if clock[4] else _COLON, hour, minute, int(clock[3] or 0))
    elif _TIGHT_ROW.fullmatch(run):
        for pair in _PAIR.finditer(text, match.start("run"), end):
            yield Clock(*pair.span(), _COLON if pair[2] == ":" else _POINT, int(pair[1]), int(pair[3]))


def _is_in_number(text: str, start: int, end: int) -> bool:
    """Whether bare digits belong to a date or to a grouped number. Two times may be joined by a dash."""
    if end - start == 4 and re.match(r"(?:^| )\d{4}-\d{4}(?: |$)", text[start : end + 6]):
        return False
    if end - start == 4 and re.search(r"(?:^| )\d{4}-$", text[max(start - 6, 0) : start]):
        return False
    return bool(_PART_OF_NUMBER.search(text[max(start - 2, 0) : start]) or _PART_OF_NUMBER.match(text[end : end + 2]))


def _in_context(text: str, clock: Clock, period: str | None) -> Clock | None:
    """`clock` with the marks around it, or None if they show it to be something else."""
    start, end, support = clock[:3]
    mark = "" if not period else "am" if period in _MORNING else "pm"
    if start and support < _COLON and not period:
        if _NOT_BEFORE.search(text, max(start - 2, 0), start):
            return None
        if support < _POINT and re.match(f"[{LETTER}]", text[start - 1]):
            return None
    if end == len(text):
        return clock._replace(mark=mark) if support else None
    if 1 <= clock.hour <= 12 and (until := _UNTIL.match(text, end)):
        # In "7:00-9:00 pm" the start owes its half of the day to the end, so the two are one span.
        same_half = clock.hour % 12 <= int(until["hour"]) % 12
        return clock._replace(
            end=until.end(), support=max(support, _NAMED), mark="am" if bool(until["am"]) == same_half else "pm"
        )
    if ending := _ENDING.match(text, end):
        if ending["am"] or ending["pm"]:
            mark, support = "am" if ending["am"] else "pm", max(support, _NAMED)
        elif ending["word"]:
            # After a whole number, `h` is as often a duration.
            support = max(support, _FOUR_DIGITS if ending["word"] in ("h", "hrs") else _NAMED)
        elif ending["letter"]:
            mark = ending["letter"].strip().lower()
        end = ending.end()
    elif support < _COLON and _NOT_AFTER.match(text, end):
        return None
    footnote = _FOOTNOTE.match(text, end)
    return clock._replace(end=footnote.end() if footnote else end, support=support, mark=mark) if support else None


@on_digits
def tag_times(text: str) -> list[Span]:
    return [Span(*clock[:3]) for clock in scan_times(text)]


def parts_of(moment: time) -> dict[str, object]:
    return {"hour": moment.hour, "minute": moment.minute, "second": moment.second}


def _without_false_period(clock: Clock, hints: Hints) -> Clock:
    """In German, `am` means "at the": 12:30 am Bahnhof."""
    convention = hints.stated or hints.spoken
    return clock._replace(mark="") if clock.mark == "am" and convention and convention.language == "de" else clock


def read_times(texts: Sequence[str], hints: Hints) -> Column:
    clocks, ties = clearest(texts, scan_times, "ambiguous-date")
    known = [clock for clock in clocks if clock]
    periods = _letters_are_periods(known)
    if not any(clock.mark == "pm" for clock in known):
        clocks = [clock and _without_false_period(clock, hints) for clock in clocks]
    moments = [clock.time(letters_are_periods=periods) if clock else None for clock in clocks]
    readings = [Reading(moment, parts_of(moment)) if moment else None for moment in moments]
    return column_of(texts, readings, "a time", ties)


def _letters_are_periods(clocks: list[Clock]) -> bool:
    """Whether a column's `a` and `p` mean am and pm. On a 24-hour clock, or if rare, they are footnotes."""
    if any(not 1 <= clock.hour <= 12 for clock in clocks):
        return False
    marks = [clock.mark[:1] for clock in clocks]
    return {"a", "p"} <= set(marks) or 2 * (marks.count("a") + marks.count("p")) >= len(marks)
