"""The part of My games that takes files, text and links, and says what became of them."""

from collections.abc import Callable, Mapping

import htpy as h

from parlour.app import importing
from parlour.app.platform import File
from parlour.app.screens.base.controls import action, link, notice, progress
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.core.errors import Error
from parlour.core.language import tr, trn
from parlour.records import links


class Imports:
    def __init__(self, screen: Screen, on_start: Callable[[], None]) -> None:
        self.screen, self.app, self._on_start = screen, screen.app, on_start
        self.others: list[Mapping[str, str]] = []
        """Pasted links that have to be opened one by one."""

    @property
    def busy(self) -> bool:
        return self.app.lasting_tasks.busy("import")

    def do_paste(self) -> None:
        self.received([], self.screen.fields.get("paste", ""))

    def received(self, files: list[File], text: str) -> None:
        """A link does what opening it does. Of several, games are saved and the rest are listed."""
        try:
            found = [] if files else links.addresses_in(text)
        except Error:
            found = []  # The import gives the reason.
        games = [address for address in found if _is_game(address)]
        if len(found) == 1:
            self.app.page.go(links.fragment(**_in_the_app(found[0])))
        elif self.busy:
            self.app.toast(tr("Wait for this import to finish, then try again."))
        else:
            self.others = [_in_the_app(address) for address in found if address not in games]
            self._on_start()
            if games or not found:
                importing.start(self.app, files, text, games)
            else:
                self.screen.open_dialog = ""
            self.app.redraw()

    def close_if_done(self) -> None:
        """After a refusal the dialog stays, with the text to mend."""
        importer, screen = self.app.importer, self.screen
        if importer and not importer.refusals and screen.open_dialog == "import":
            screen.open_dialog, screen.fields["paste"] = "", ""

    def do_dismiss(self) -> None:
        importing.dismiss(self.app)
        self.app.importer = None

    def other_links(self) -> h.Node:
        found = enumerate(self.others, 1)
        buttons = [
            link(links.fragment(**address), tr("Open link {number}", number=n))
            for n, address in found
        ]
        said = tr("Some links hold no game to save. Each opens by itself.")
        return bool(buttons) and h.div(".notice.calm")[h.p[said], buttons]

    def report(self) -> h.Node:
        importer = self.app.importer
        close = action("imports.dismiss", "", "close", kind="quiet", name=tr("Dismiss"))
        if importer is None:
            return notice(importing.unfinished(self.app), close)
        if self.busy:
            said = tr("Importing… {done:,} of {total:,}", done=importer.done, total=importer.total)
            bar = progress("import", importer.done / max(1, importer.total), tr("Importing"))
            return h.div(".working")[h.span[said], bar]
        lines = [importing.report(importer), *map(tr, importer.refusals[:5])]
        if more := len(importer.refusals[5:]):
            # Translators: it counts records that could not be imported.
            lines.append(trn("And {n:,} more.", "And {n:,} more.", more))
        said = "\n".join(lines)
        rules = [
            link(links.fragment(page="rules", r=links.pack(text)), tr("House rules"), "book")
            for text in importer.rules_files[:5]
        ]
        if importer.refusals or importer.stopped_at:
            told = h.div(".report")[notice(said, not self.screen.open_dialog and close)]
        else:
            told = h.div(".notice.calm", role="status")[h.p[said], close]
        return [told, bool(rules) and h.div(".row")[rules]]

    def dialog(self) -> Dialog:
        label = tr("Or paste a record or a link")
        how = tr("Choose or drop a backup, records, or a zip of them. Newer work here is kept.")
        return Dialog(
            tr("Import"),
            [
                bool(self.busy or (self.app.importer and self.app.importer.refusals))
                and self.report(),
                h.p[how],
                h.label(".field")[h.span[tr("Files")], h.input(type="file", multiple=True)],
                self.screen.field("paste", label, rows=4, spellcheck="false"),
                h.div(".menu")[
                    action("imports.paste", tr("Import the pasted text"), kind="primary")
                ],
            ],
        )


def _is_game(address: Mapping[str, str]) -> bool:
    return bool(address.keys() & {"r", "record"} and not address.keys() & {"page", "then", "embed"})


def _in_the_app(address: Mapping[str, str]) -> Mapping[str, str]:
    page = {"page": "lesson"} if address.get("embed") == "lesson" else {}
    return {k: value for k, value in address.items() if k not in ("embed", "fit", "theme")} | page
