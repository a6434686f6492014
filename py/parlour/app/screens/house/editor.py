"""The House rules screen. Every change is saved as it is made."""

import contextlib
from collections.abc import Collection

import htpy as h

from parlour import games
from parlour.app import sharing
from parlour.app.platform import File
from parlour.app.progress.rating import next_game
from parlour.app.screens.base.controls import action, notice, page, tool
from parlour.app.screens.base.option_controls import option_buttons
from parlour.app.screens.base.screen import Dialog, Screen
from parlour.app.services import App
from parlour.app.storage.house import KIND
from parlour.core.errors import Error, about
from parlour.core.house import House, Tags
from parlour.core.language import msg, said, tr, trc
from parlour.core.options import Option
from parlour.core.text import brief, sentence
from parlour.drawing.changes import Change, change_list, changes
from parlour.drawing.widgets import folded
from parlour.game import AnyGame
from parlour.records import links, rules_file
from parlour.records.limits import check_size, decode

REPLACED = f"{KIND}:replaced"
"""For each game, the rules that a link, a file or a reset last took the place of."""
FILE = "parlour-rules.txt"
_LEAD = msg(
    "New games and score sheets use these, and such games are not rated. Daily games, lessons, "
    "puzzles and scenarios keep the standard rules."
)


class HouseRulesEditor(Screen):
    title = msg("House rules")
    receives = True

    def __init__(self, app: App, game: AnyGame, sought: str, back: str) -> None:
        """`sought` is the option or the part of the components to open at."""
        super().__init__(app)
        self.game, self.sought, self.back = game, sought, back
        self.earlier: list[House] = []
        """What each Undo brings back."""
        self.refused: dict[str, str] = {}
        """Why each field's text is not saved; and under "file", why one was not opened."""
        self._typing = ""
        self._shown: dict[str, str] = {}
        """The rules as the fields last showed them."""

    @property
    def house(self) -> dict[str, str]:
        return self.app.rules.values(self.game)

    @property
    def site(self) -> Tags:
        return self.app.rules.site.get(self.game.key, {})

    def address(self) -> str:
        keys = {"rule": self.sought or None, "back": self.back or None}
        return links.fragment(page="rules", of=self.game.key, **keys)

    def opened(self) -> None:
        async def revealing() -> None:
            await self.app.page.next_frame()
            self.app.page.reveal(f"rule-{self.sought}")

        if self.sought:
            self.app.tasks.start("reveal", revealing())

    def before_draw(self) -> None:
        for tag, value in (house := self.house).items():
            if value != self._shown.get(tag):
                self.fields[tag] = value
                self.refused.pop(tag, None)
        self._shown = house

    # Changing

    def _save(self, wanted: House, typing: str = "") -> None:
        """What is typed in one field is one change."""
        before = {key: self.app.rules.values(games.GAMES[key]) for key in wanted}
        if before == wanted:
            return
        if not (typing and typing == self._typing):
            self.earlier.append(before)
        self._typing = typing
        self._store(wanted)

    def _store(self, wanted: House) -> None:
        self.refused.pop("file", None)
        for key, tags in wanted.items():
            self.app.rules.choose(games.GAMES[key], tags)
            next_game(self.app.journal, games.GAMES[key], self.app.rules)  # For Home's poster.

    def replace(self, wanted: House) -> None:
        """With a way back that outlasts this screen."""
        before = {key: self.app.rules.values(games.GAMES[key]) for key in wanted}
        if replaced := {key: tags for key, tags in before.items() if tags != wanted[key]}:
            self.app.store.set_fields(REPLACED, replaced)
        self._save(wanted)

    def _replaced(self) -> Tags | None:
        """Unless they are damaged, or are no other than those in force or the site's."""
        with contextlib.suppress(Error, LookupError, TypeError, AttributeError):
            tags = self.game.house_values(self.app.store.fields(REPLACED)[self.game.key])
            return None if tags in (self.house, self.game.house_values(self.site)) else tags
        return None

    def do_game(self, key: str) -> None:
        self.game, self.sought, self.refused, self._shown = games.GAMES[key], "", {}, {}

    def do_set(self, choice: str) -> None:
        tag, value = choice.split(":")
        self._shown.pop(tag, None)
        with contextlib.suppress(Error):  # Another tab may just have taken that rival away.
            self._save({self.game.key: self.game.house_values(self.house | {tag: value})})

    def do_step(self, choice: str) -> None:
        tag, step = choice.split(":")
        self.do_set(f"{tag}:{int(self.house[tag]) + int(step)}")

    def changed(self, name: str) -> bool:
        [option] = (option for option in self.game.options if option.tag == name)
        try:
            self._shown[name] = value = option.read(self.fields)
            self._save({self.game.key: self.house | {name: value}}, typing=name)
            self.refused.pop(name, None)
        except Error as error:
            self.refused[name] = sentence(tr(error.message, tag=option.label))
        return True

    def tap(self, target: str) -> None:
        if not (components := self.game.view.components()):
            return
        try:
            self._save({self.game.key: components.tapped(self.house, self.site, target)})
        except Error as error:
            self.app.toast(sentence(tr(error)))
        if (dialog := components.dialog_after(self.house, target)) is not None:
            self.open_dialog = dialog

    def do_undo(self) -> None:
        self._store(before := self.earlier.pop())
        self._typing, self._shown = "", {}
        if self.game.key not in before:
            self.do_game(next(iter(before)))

    def do_reset(self, to: str) -> None:
        tags = {"site": self.site, "standard": {}, "replaced": self._replaced() or self.house}[to]
        self.replace({self.game.key: self.game.house_values(tags)})
        self._shown = {}

    # Sending and receiving

    def _to_send(self) -> House:
        rules = self.app.rules
        changed = (g for g in games.GAMES.values() if rules.changes(g) or rules.site.get(g.key))
        return {game.key: rules.values(game) for game in changed}

    def do_share(self) -> None:
        sharing.share_rules(self.app, self._to_send())

    def do_download(self) -> None:
        self.app.device.download(FILE, sharing.rules_text(self.app, self._to_send()))

    def received(self, files: list[File], text: str) -> None:
        async def reading() -> None:
            try:
                with about(brief(files[0].name) if files else msg("The pasted text")):
                    check_size(files[0].size if files else len(text))
                    self._offer(decode(await files[0].read()) if files else text)
            except Error as error:
                self.refused["file"] = f"{tr(error)}."

        if files or text.strip():
            self.app.tasks.start("file", reading())

    def _offer(self, text: str) -> None:
        link = links.address_in(text)
        house = rules_file.read(links.record_in(link) or "" if link else text, games.find)
        packed = links.pack(rules_file.write(house, games.GAMES))
        self.app.page.go(links.fragment(page="rules", r=packed, back=self.back or None))

    # Drawing

    def view(self) -> h.Node:
        game, house, to_send = self.game, self.house, bool(self._to_send())
        found = changes(game, game.view, house, self.site)
        switch = (
            action(f"game:{key}", other.name, pressed=other is game)
            for key, other in games.GAMES.items()
        )
        tools = tool("undo", tr("Undo"), "undo", bool(self.earlier))
        tools += tool("share", tr("Share"), "share", to_send)
        refusals = " ".join(self.refused.values())
        return page(
            self.title,
            h.div(".heading")[
                h.div(".segments", role="group", aria_label=trc("EVL or Evenglow", "Game"))[switch],
                h.p(".muted")[tr(_LEAD)],
            ],
            h.div(".forms", id=f"forms-{game.key}")[
                h.section(".panel", aria_label=tr("Options"))[
                    (self._option(option, house, found) for option in game.options_under(house))
                ],
                self._components(house, {change.part for change in found}),
            ],
            h.div(".summary")[self._summary(found), self._rest(to_send)],
            refusals and h.div(".launch")[notice(refusals)],
            back=f"#{self.back}",
            kind="house",
            tools=tools,
        )

    def _option(self, option: Option, house: Tags, found: list[Change]) -> h.Node:
        tag, label, value = option.tag, said(option.label), house[option.tag]
        if isinstance(limits := option.values, range):
            less, more = (
                action(
                    f"step:{tag}:{step}", "", symbol, enabled=int(value) + step in limits, name=name
                )
                for step, symbol, name in (
                    (-1, "minus", tr("{name}: one less", name=label)),
                    (1, "plus", tr("{name}: one more", name=label)),
                )
            )
            number = h.input(id=f"field-{tag}", data_field=tag, inputmode="numeric")
            control: h.Node = h.div(".counter")[
                h.label(for_=f"field-{tag}")[label], less, number, more
            ]
        else:
            control = option_buttons(self.game, option, label, value)
        old = next((change.old for change in found if change.part == tag), "")
        # Translators: {old} is the value that a rule had, a number or the name of a choice.
        note = tr("Changed from {old}.", old=old) if old else self._origin(option, value)
        return h.div(class_=["rule", {"sought": tag == self.sought}], id=f"rule-{tag}")[
            control, h.small(class_="changed" if old else "muted")[note]
        ]

    @staticmethod
    def _origin(option: Option, value: str) -> str:
        if value != option.default:
            return tr("This site’s rule.")
        return tr("Our stand-in.") if option.stand_in else tr("The published rule.")

    def _components(self, house: Tags, changed: Collection[str]) -> h.Node:
        if not (components := self.game.view.components()):
            return None
        return h.section(".panel", aria_label=tr("Components"))[
            (
                folded(
                    f"rule-{part}",
                    said(title),
                    components.form(house, part),
                    opened=part == self.sought,
                    badge=trc("of a rule", "Changed") * (part in changed),
                )
                for part, title in components.PARTS.items()
            )
        ]

    def _summary(self, found: list[Change]) -> h.Node:
        game = self.game
        of_site = changes(game, game.view, self.site, {})
        if of_site:
            title = (
                tr("Your changes to this site’s rules")
                if found
                else tr("You have this site’s rules")
            )
        else:
            title = (
                tr("Your changes to the standard rules")
                if found
                else tr("You have the standard rules")
            )
        resets = [
            self._replaced()
            and action("reset:replaced", tr("Bring back my earlier rules"), "undo"),
            bool(found and of_site) and action("reset:site", tr("Use this site’s rules")),
            bool(self.app.rules.changes(game))
            and action("reset:standard", tr("Use the standard rules")),
        ]
        return h.section("#changes.panel")[
            h.h2[title],
            bool(found) and change_list("more", found),
            bool(of_site)
            and folded("site", tr("What this site changes"), change_list("site-more", of_site)),
            any(resets) and h.div(".menu")[resets],
        ]

    def _rest(self, to_send: bool) -> h.Node:
        sections = self.game.course.reference["section"]
        fixed = (r["text"] for s in sections for r in s.get("stand_in", ()) if "rule" not in r)
        return h.section(".panel", aria_label=tr("More"))[
            folded(
                "file",
                tr("The rules file"),
                h.p[
                    tr("It has both games. A site or a post built with it takes these as defaults.")
                ],
                h.div(".row")[action("download", tr("Download"), "download", enabled=to_send)],
                h.label(".field")[h.span[tr("Open a rules file")], h.input(type="file")],
            ),
            folded(
                "fixed",
                tr("Stand-ins that cannot be changed"),
                h.ul(".fixed")[(h.li[tr(text)] for text in fixed)],
            ),
        ]

    def dialog(self) -> Dialog | None:
        components = self.game.view.components()
        found = components and components.dialog(self.house, self.open_dialog)
        return Dialog(*found) if found else None
