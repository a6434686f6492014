"""What happens when a game from a link meets the games that are saved."""

import contextlib
from typing import Literal, NamedTuple

from parlour.api import load
from parlour.app.storage import origin
from parlour.app.storage.library import Entry, Library, name_for, stamp
from parlour.core.errors import Error
from parlour.core.note import BLANK
from parlour.core.text import checksum
from parlour.match import AnyMatch
from parlour.records import label
from parlour.records.writer import side_lines

_ARRIVED = {origin.FIELD: origin.ELSEWHERE}


class Adoption(NamedTuple):
    entry: Entry
    match: AnyMatch
    how: Literal["new", "same", "extended", "behind", "beside"]


def adopt(library: Library, match: AnyMatch) -> Adoption:
    """A link extends a saved game that it continues, and never shortens one."""
    label.take(match)
    anonymous = "Id" not in match.tags
    identify(match)
    kin = _kin(library, match)
    for entry, saved in kin:
        if continues(match, saved) and continues(saved, match):
            return Adoption(entry, saved, "same")
    if anonymous and kin:
        stamp(match)
        return Adoption(library.add("game", match, _ARRIVED), match, "new")
    for entry, saved in kin:
        if continues(saved, match):
            return Adoption(entry, saved, "behind")
    for entry, saved in kin:
        if continues(match, saved, notes=False):
            extend(library, entry, saved, match)
            return Adoption(entry, match, "extended")
    return Adoption(library.add("game", match, _ARRIVED), match, "beside" if kin else "new")


def extend(library: Library, entry: Entry, saved: AnyMatch, match: AnyMatch) -> None:
    """Store `match`, which continues `saved`, with that one's tags and notes."""
    match.tags = match.tags | saved.tags
    for ours, theirs in zip(saved.tree.main, match.tree.main, strict=False):
        theirs.note = ours.note if theirs.note == BLANK else theirs.note
    entry.text = match.record()
    played_on = saved.to_move and (match.end.ply > saved.end.ply or not match.to_move)
    shared = played_on and not origin.is_foreign(library.about(entry.name))
    library.write(entry, match, {origin.FIELD: origin.PARTLY} if shared else {})


def identify(match: AnyMatch) -> None:
    """A record with no `Id` is known by its checksum."""
    if "Id" not in match.tags:
        match.tags["Id"] = f"{checksum(match.record()):08x}"


def continues(later: AnyMatch, earlier: AnyMatch, notes: bool = True) -> bool:
    """Does `later` hold all of `earlier`? Without `notes`, comments need only not conflict."""
    ending = earlier.resigned, earlier.draw_agreed
    same_end = later.end.ply == earlier.end.ply and ending == (later.resigned, later.draw_agreed)
    return (
        (later.game, later.rule_tags) == (earlier.game, earlier.rule_tags)
        and all(later.level(seat) == earlier.level(seat) for seat in later.seats)
        and later.end.ply >= earlier.end.ply
        and (same_end or not any(ending))
        and all(
            new.move == old.move
            and (old.note in (BLANK, new.note) or (new.note == BLANK and not notes))
            and side_lines(earlier, old) in ([], side_lines(later, new))
            for old, new in zip(earlier.tree.main, later.tree.main, strict=False)
        )
    )


def _kin(library: Library, match: AnyMatch) -> list[tuple[Entry, AnyMatch]]:
    """Saved games with this one's `Id`, longest first. An unreadable entry is no one's kin."""
    family, kin = name_for("game", match), []
    for name in library.names("game"):
        if name.startswith(family) and (entry := library.open(name)):
            with contextlib.suppress(Error):
                kin.append((entry, load(entry.text)))
    kin = [found for found in kin if found[1].tags.get("Id") == match.tags["Id"]]
    return sorted(kin, key=lambda found: -found[1].end.ply)
