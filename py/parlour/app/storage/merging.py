"""Joining an imported record to the versions of it that are here.

Records whose names agree up to the first "-" are one family. Of a family, every version that no
other follows is kept. Nothing here looks at a clock or a length, or at which copy was here first,
so two devices that have seen the same versions keep the same records under the same names.
"""

from collections import defaultdict
from functools import reduce
from typing import Any, Literal, NamedTuple

from parlour.app.storage import versions
from parlour.app.storage.library import Library
from parlour.app.storage.versions import RECORD, SIDE_PARTS, Version, digest
from parlour.match import AnyMatch

Outcome = Literal["added", "forked", "updated", "skipped"]


class NoRoom(Exception):
    """The store is full. Whatever was here is as it was."""


class Copy(NamedTuple):
    name: str
    text: str
    about: dict[str, Any]

    def version(self, part: str = RECORD) -> Version:
        return Version.read(part, self.text if part == RECORD else self.about.get(part), self.about)

    def made(self) -> list[str]:
        return [self.version(part).text for part in (RECORD, *SIDE_PARTS)]


class Merger:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._families: dict[str, set[str]] = defaultdict(set)
        for name in library.names():
            self._families[_family(name)].add(name)

    def kin(self, name: str) -> list[Copy]:
        found = ((n, self._library.text(n)) for n in sorted(self._families[_family(name)]))
        return [Copy(n, text, self._library.about(n)) for n, text in found if text is not None]

    def merge(self, new: Copy, match: AnyMatch | None = None, renames: bool = True) -> Outcome:
        """Without `renames`, a record that is here keeps its name against a fork of it."""
        kin, version = self.kin(new.name), new.version()
        if later := [old for old in kin if old.version().follows(version)]:
            news = _news(new, kin)
            changed = [self.keep(self._after(old, news), [old]) for old in later]
            return "updated" if any(changed) else "skipped"
        older = [old for old in kin if old.text == new.text or version.follows(old.version())]
        past = {versions.field(p): new.version(p).past() for p in (RECORD, *SIDE_PARTS)}
        new = new._replace(about=new.about | {f: past[f] for f in past.keys() & new.about.keys()})
        changed = [self.keep(reduce(self.joined, older, new), older, match, renames)]
        if not older:
            return "forked" if kin else "added"
        return "updated" if any(changed) else "skipped"

    def _after(self, old: Copy, ancestor: Copy) -> Copy:
        """It takes the name that its ancestor was given elsewhere, unless another has that."""
        taken = self._library.text(ancestor.name) is not None
        return self.joined(old, ancestor._replace(name=old.name) if taken else ancestor)

    def joined(self, kept: Copy, other: Copy) -> Copy:
        """A fork's name sorts after the one that it left, so the greater name is the newer."""
        about = {key: value for key, value in other.about.items() if key != "undone"} | kept.about
        if kept.text == other.text:
            about |= other.about | {"time": max(_time(kept), _time(other))}
        for part in (RECORD, *SIDE_PARTS):
            ours, theirs = kept.version(part), other.version(part)
            found = ours.including(theirs) if part == RECORD else self._settled(part, ours, theirs)
            about |= {part: found.text} if part in about else {}
            about |= {versions.field(part): found.past()} if found.replaced else {}
        return Copy(max(kept.name, other.name), kept.text, about)

    def _settled(self, part: str, one: Version, other: Version) -> Version:
        """Of two that were made apart, both names are kept, and one analysis becomes a study."""
        first, second = sorted((one, other), key=lambda version: version.text, reverse=True)
        if second.follows(first):
            return second.including(first)
        if first.follows(second) or second.text in ("", first.text):
            return first.including(second)
        if part == "name":
            names = sorted({*first.text.split(" / "), *second.text.split(" / ")})
            return first._replace(text=" / ".join(names)).including(first).including(second)
        study = Copy(f"study:{digest(second.text)}", second.text, {"time": self._library.now()})
        self.merge(study)
        return first.including(second)

    def keep(
        self, new: Copy, replacing: list[Copy], match: AnyMatch | None = None, renames: bool = True
    ) -> bool:
        """Store a copy in place of these. True if that changes anything that a person made."""
        names = {old.name for old in replacing}
        rival = next((c for c in self.kin(new.name) if c.name == new.name not in names), None)
        if rival and renames and rival.text > new.text:
            self._put(rival._replace(name=self._fork_name(rival)))
        elif rival:
            new = new._replace(name=self._fork_name(new))
        if [new] != replacing:
            self._put(new, match)
        for name in names - {new.name}:
            self._library.forget(name)
        return [new.made()] != [old.made() for old in replacing]

    def _fork_name(self, copy: Copy) -> str:
        name = copy.name
        while self._library.text(name) is not None:
            name += f"-{digest(copy.text)}"
        return name

    def _put(self, copy: Copy, match: AnyMatch | None = None) -> None:
        if not self._library.replace(copy.name, copy.text, copy.about, match):
            raise NoRoom
        self._families[_family(copy.name)].add(copy.name)


def _news(ancestor: Copy, kin: list[Copy]) -> Copy:
    """Without a name or an analysis that one fork already has, or has replaced."""
    about = dict(ancestor.about)
    for part in SIDE_PARTS:
        theirs, ours = ancestor.version(part), [copy.version(part) for copy in kin]
        if any(version.text == theirs.text or version.follows(theirs) for version in ours):
            about.pop(part, None)
            about.pop(versions.field(part), None)
    return ancestor._replace(about=about)


def _family(name: str) -> str:
    return name.partition("-")[0]


def _time(copy: Copy) -> int:
    time = copy.about.get("time")
    return time if type(time) is int else 0
