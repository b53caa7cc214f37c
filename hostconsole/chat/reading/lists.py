"""Reads a list as people write one: commas or lines, bullets or numbers, a title, a spreadsheet's cells."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import Item
from hostconsole.engine.names import MOST_SPOTS, check_spot, quote, spot_id, tidy
from hostconsole.engine.refusal import Refusal

_LIST_WORDS = (
    r"players?|pl|names?|users?|usernames?|participants?|sign[- ]?ups?|hiders|seekers?|spots?|places"
)
_HEADING = re.compile(
    rf"\W*(?:(?:hiding|my|the|list of) )*(?:{_LIST_WORDS})(?: list| names?)?[\W\d]*", re.IGNORECASE
)
_TITLE_LIKE = re.compile(
    rf"^#+ |.\b(?:{_LIST_WORDS}|list|export)\b|^(?:{_LIST_WORDS}) (?:for|of|in)\b", re.IGNORECASE
)
_LABEL = re.compile(
    rf"\W*(?:[\w']+ ){{0,3}}(?:{_LIST_WORDS})(?: list)?[*: ]*(?:\(\d+\))?\**:\** *", re.IGNORECASE
)
_MARKER = re.compile(
    r"\s*(?:[-*–—·>+] +(?:\[[ xX]\] +)?|[•◦▪●]\s*|[#(]?\d{1,3}(?:[.)]\s*(?!\d)|[.):]\s+| +[-–] +))"
)
_INLINE_NUMBER = re.compile(r" +\d{1,3}[.)] +")
_DECORATION = re.compile(r"[-=_*~#|+: ]{3,}|sep=.|```\w*")
_NUMBER = re.compile(r"[-#+]?[\d.,:/% -]+")
_MOST_LINES = 10_000


class ListRead(Struct):
    names: list[str] = []
    withdrawn: list[str] = []
    doubts: list[Doubt[str]] = []
    remarks: list[Doubt[str]] = []
    """What was left out on purpose, such as a title or a repeat."""


def read_spots(items: Sequence[Item]) -> ListRead:
    result = ListRead()
    pl_lines = [found[1] for item in items if (found := re.search(r"\| *Hiding Spots: *(.*)", item.text))]
    if not pl_lines and any(item.is_surely_chat for item in items):
        result.doubts.append(Doubt("That is chat with no PL line in it. Type or paste the spots as a list."))
        return result
    cells = pl_lines[-1].split(",") if pl_lines else list_cells([item.text for item in items], result)
    gather(map(tidy, cells), result, spot_id, _spot_doubt, MOST_SPOTS, "spots")
    return result


def _spot_doubt(name: str) -> Doubt[str] | None:
    try:
        check_spot(name)
    except Refusal as refusal:
        return Doubt(str(refusal))
    return None


def gather(
    names: Iterable[str],
    result: ListRead,
    identify: Callable[[str], str],
    doubt_about: Callable[[str], Doubt[str] | None],
    most: int,
    noun: str,
) -> None:
    """Adds the sound names to the result, once each. A list past the limit is refused whole."""
    seen: set[str] = set()
    for name in filter(None, names):
        if doubt := doubt_about(name):
            result.doubts.append(doubt)
        elif identify(name) in seen:
            result.remarks.append(Doubt(f"{name} is there twice, and counts once."))
        else:
            seen.add(identify(name))
            result.names.append(name)
        if len(seen) > most:
            result.names, result.doubts = (
                [],
                [Doubt(f"A game takes at most {most} {noun}, and that is more.")],
            )
            return


def list_cells(lines: list[str], result: ListRead) -> list[str]:
    lines = [line for line in lines if not _DECORATION.fullmatch(line.strip())]
    if len(lines) > _MOST_LINES:
        result.doubts.append(Doubt(f"That is more than {_MOST_LINES:,} lines, which is no list of names."))
        return []
    lines = _without_title(lines, result)
    rows = [_split(line) for line in _without_markers(lines)]
    if len(rows) > 1 and (column := _named_column(rows[0])) is not None:
        result.remarks.append(Doubt(f"Read the column {quote(rows[0][column])}."))
        return [row[column] for row in rows[1:] if column < len(row)]
    filled = [[cell for cell in row if cell] for row in rows]
    if len(rows) > 1 and all(len(row) > 1 for row in filled):
        # A table's numbers are ranks or scores.
        filled = [[cell for cell in row if not _NUMBER.fullmatch(cell)] for row in filled]
        if all("\t" in line for line in lines) and any(len(row) > 1 for row in filled):
            result.doubts.append(
                Doubt("That table has several columns of text. Copy the one with the names.")
            )
            return []
    return [cell for row in filled for cell in row]


def _without_title(lines: list[str], result: ListRead) -> list[str]:
    kept = []
    for place, line in enumerate(lines):
        bare = line.strip().rstrip(",;\t").strip('"')
        above_a_list = place == 0 and len(lines) > 1 and len(_split(bare)) == 1 and not _MARKER.match(bare)
        if bare.rstrip("*").endswith(":") or (above_a_list and _HEADING.fullmatch(bare)):
            result.remarks.append(Doubt(f"Took {quote(bare)} for a title."))
        elif above_a_list and (_TITLE_LIKE.search(bare) or all(map(_MARKER.match, lines[1:]))):
            result.doubts.append(
                Doubt(f"{quote(bare)} looks like a title, so it is left out.", (tidy(bare),))
            )
        else:
            kept.append(line[label.end() :] if (label := _LABEL.match(line[:80])) else line)
    return kept


def _without_markers(lines: list[str]) -> list[str]:
    if len(lines) > 1 and all(line.startswith(f"{number} ") for number, line in enumerate(lines, 1)):
        return [line.partition(" ")[2] for line in lines]
    if len(lines) > 1 and all(re.match(r"[-*][^\W_]", line) for line in lines):
        return [line[1:] for line in lines]
    return [
        _INLINE_NUMBER.sub(",", line[marker.end() :]) if (marker := _MARKER.match(line)) else line
        for line in lines
    ]


def _split(line: str) -> list[str]:
    line = re.sub("[;|\t，、；]", ",", line[:100_000].replace("“", '"').replace("”", '"'))
    cells = [tidy(cell) for cell in next(csv.reader([line], skipinitialspace=True), [])]
    if len(cells) > 2:
        cells[-1] = re.sub("^(?:and|&) ", "", cells[-1])
    return cells


def _named_column(header: list[str]) -> int | None:
    """The one column of a table that its header calls names."""
    named = [place for place, cell in enumerate(header) if _HEADING.fullmatch(cell)]
    return named[0] if len(named) == 1 and len(header) > 1 else None
