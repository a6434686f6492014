"""Choosing the language, on Home and in Settings."""

import htpy as h

from parlour.app.screens.base.controls import action
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.core.language import OWN_NAME, spoken, tag, tr


def language_button(kind: str = "") -> h.Node:
    return action("ask:language", tr(OWN_NAME), "globe", kind=kind)


class WithLanguagePicker(Screen):
    def do_language(self, code: str) -> None:
        self.app.change_language(code)

    def dialog(self) -> Dialog | None:
        buttons = (
            h.span(lang=tag(code))[action(f"language:{code}", name, pressed=code == spoken().code)]
            for code, name in self.app.languages.names.items()
        )
        origin = tr(
            "The translations were made by a language model, and have not been checked by a "
            "native speaker."
        )
        mending = tr(
            "To correct one, edit its file in the folder {folder} of Parlour’s source, with Poedit "
            "or any text editor, and send it to whoever runs this site.",
            folder="py/parlour/locale",
        )
        note = h.p(".muted")[origin, " ", mending]
        return Dialog(tr("Language"), [h.div(".languages")[buttons], note])
