"""An import. It runs on whichever screen is open, and says how it ended."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import get_args

from parlour.app.addresses import match_in
from parlour.app.distant.joining import resume
from parlour.app.platform import File
from parlour.app.progress.migration import migrate_marks
from parlour.app.services import App
from parlour.app.storage import archive
from parlour.app.storage.importer import Importer, quoted
from parlour.app.storage.merging import Outcome
from parlour.app.storage.store import as_json, typed
from parlour.core.language import msg, tr, trn
from parlour.records.limits import MAX_TEXT_BYTES, check_size

_MARKER = "import"
"""How far an import has got. It outlasts one that a reload has cut short."""
_SLICE = 0.1
"""Seconds of work between reports."""
_PASTED = msg("The pasted text")


def start(app: App, files: list[File], text: str, games: Sequence[Mapping[str, str]] = ()) -> None:
    """Import these files; or failing that, the games at these addresses; or else the text."""

    def sync(name: str) -> None:
        if remote := resume(app, name):
            remote.sync()

    app.importer = importer = Importer(app.library, sync)
    for number, address in enumerate(games, 1):
        importer.add_link(
            msg("Link {number}", number=number), partial(match_in, address, app.rules)
        )
    if not (files or games):
        with importer.reading(_PASTED):
            check_size(len(text), MAX_TEXT_BYTES)
            importer.add_text(_PASTED, text)
    app.lasting_tasks.start("import", _run(app, importer, files))


async def _run(app: App, importer: Importer, files: list[File]) -> None:
    for file in files:
        with importer.reading(file.name):
            check_size(file.size, archive.MAX_ZIP_BYTES)
            importer.add_file(file.name, await file.read())
    app.load_settings()
    migrate_marks(app.journal)
    clock, due = asyncio.get_event_loop(), 0.0
    while importer.step():
        if clock.time() >= due:
            app.store.put_if_room(
                _MARKER, as_json({"done": importer.done, "total": importer.total})
            )
            app.redraw_soon()
            await asyncio.sleep(0)
            due = clock.time() + _SLICE
    app.store.remove(_MARKER)
    if "page=games" not in app.page.address():
        said = [report(importer)]
        if refused := len(importer.refusals):
            said.append(
                trn(
                    "{n:,} could not be read: My games says why.",
                    "{n:,} could not be read: My games says why.",
                    refused,
                )
            )
        app.toast(" ".join(said))


def report(importer: Importer) -> str:
    added, forked, updated, skipped = (importer.outcomes[key] for key in get_args(Outcome))
    said = [trn("Imported one record.", "Imported {n:words} records.", added + forked)]
    if updated:
        said.append(trn("Updated one record.", "Updated {n:words} records.", updated))
    if skipped:
        # Translators: it counts records.
        said.append(trn("Skipped {n:,} already here.", "Skipped {n:,} already here.", skipped))
    if forked:
        said.append(
            trn(
                "Both versions are kept of one record changed in two places.",
                "Both versions are kept of {n:words} records changed in two places.",
                forked,
            )
        )
    if evicted := importer.evicted:
        said.append(
            trn(
                "To make room, one record left the bin for good.",
                "To make room, {n:words} records left the bin for good.",
                evicted,
            )
        )
    if importer.restored:
        said.append(tr("Settings and progress are restored."))
    if importer.rules_files:
        said.append(tr("A rules file holds no games: open it in House rules."))
    if importer.stopped_at:
        said.append(
            # Translators: "it" is an import, and the numbers count records.
            tr(
                "The storage is full, so it stopped after {done:,} of {total:,}, at {file}. "
                "Make room and import again: nothing is doubled.",
                done=importer.done,
                total=importer.total,
                file=quoted(importer.stopped_at),
            )
        )
    return " ".join(said)


def unfinished(app: App) -> str:
    """What to say of an import that was cut short, or is running in another tab."""
    done, total = typed(app.store.fields(_MARKER), {"done": 0, "total": 0}).values()
    return bool(total) * tr(
        "An import got as far as {done:,} of {total:,} records. If it is not running in another "
        "tab, import the file again: nothing is doubled.",
        done=done,
        total=total,
    )


def dismiss(app: App) -> None:
    app.store.remove(_MARKER)
