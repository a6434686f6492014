"""Setting up a game: who sits where, who starts, and the options."""

import random
from collections.abc import Collection, Mapping

import htpy as h

from parlour import games
from parlour.app import addresses
from parlour.app.screens.base.controls import (
    action,
    choice,
    group,
    link,
    notice,
    opponent,
    page,
    stand_in_note,
)
from parlour.app.screens.base.option_controls import option_buttons
from parlour.app.screens.base.screen import Screen
from parlour.app.services import App
from parlour.app.storage.store import typed
from parlour.core.bot import LEVELS
from parlour.core.errors import BadOption, Error
from parlour.core.language import msg, said, tr, trc
from parlour.core.levels import find_level
from parlour.core.options import Option
from parlour.core.text import one_line, plain, sentence, storable
from parlour.drawing.widgets import folded
from parlour.drawing.words import LEVEL_NAMES
from parlour.game import AnyGame
from parlour.records.links import fragment, read_fragment

_BASES = {"own": msg("House rules"), "ours": msg("Standard rules")}


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    return Setup(app, games.find(address.get("of", "")))


class Setup(Screen):
    def __init__(self, app: App, game: AnyGame) -> None:
        super().__init__(app)
        self.game, self.title = game, tr("New game of {game}", game=game.name)
        chairs = range(1, game.seat_counts[-1] + 1)
        defaults = {
            **{"count": "2", "first": "1", "edition": "own"},
            **{f"seat{n}": addresses.DEFAULT_BOT if n > 1 else "human" for n in chairs},
            **{f"name{n}": "" for n in chairs},
        }
        allowed: dict[str, Collection[str]] = {
            "count": [*map(str, game.seat_counts)],
            "first": [*map(str, chairs), "lots"],
            "edition": _BASES,
            **{
                f"seat{n}": ["human", "friend", *(f"bot{level}" for level in game.levels)]
                for n in chairs
            },
        }
        stored = typed(app.store.fields(f"setup:{game.key}"), defaults)
        self.fields = {k: v if v in allowed.get(k, [v]) else defaults[k] for k, v in stored.items()}
        """The whole form, which is remembered for the next game."""
        self.tried = False
        self.unfolded = False
        """Whether the stand-ins are out. Going back to a default does not put them away."""
        self.base: Mapping[str, str] = {}
        """The rules that the options start from, spelled out."""

    @property
    def count(self) -> int:
        return int(self.fields["count"])

    @property
    def options(self) -> list[Option]:
        offered = self.game.options_under(self.base)
        return [option for option in offered if option.is_offered(self.count, self.fields)]

    @property
    def put_away(self) -> list[Option]:
        """One that is only for this many seats, such as a rival, is what the game is about."""
        return [option for option in self.options if option.stand_in and not option.only_seats]

    @property
    def unusual(self) -> bool:
        return any(self.fields[option.tag] != self.base[option.tag] for option in self.put_away)

    def before_draw(self) -> None:
        own = self.fields["edition"] == "own"
        base = self.app.rules.values(self.game) if own else self.game.house_values({})
        if base != self.base:
            self.base = base
            self._recall_options()
        self.unfolded |= self.unusual

    def _recall_options(self) -> None:
        """A choice is remembered for as long as the rule that it overrode stays the same."""
        stored = self.app.store.fields(f"setup:{self.game.key}")
        for usual, option in zip(
            self.game.options, self.game.options_under(self.base), strict=True
        ):
            tag, value = option.tag, stored.get(option.tag)
            holds = stored.get(f"over{tag}", usual.default) == self.base[tag] and type(value) is str
            sound = holds and (isinstance(option.values, range) or value in option.values)
            self.fields[tag] = str(value) if sound else self.base[tag]

    def do_set(self, choice: str) -> None:
        name, self.fields[name] = choice.split(":")
        self.changed(name)
        if name == "count":
            self.do_set("first:1")

    def do_half(self, chair: str) -> None:
        player = self.fields[f"seat{chair}"]
        other = player.removesuffix(".5") if player.endswith(".5") else f"{player}.5"
        if find_level(self.game, other.removeprefix("bot")):
            self.do_set(f"seat{chair}:{other}")

    def changed(self, name: str) -> bool:
        over = {f"over{name}": self.base[name]} if name in self.base else {}
        self.app.store.set_fields(f"setup:{self.game.key}", {name: self.fields[name], **over})
        return self.tried or name in self.base

    def do_start(self) -> None:
        self.tried, chosen = True, self.fields["first"]
        if not self.refusal():
            first = random.randrange(self.count) if chosen == "lots" else int(chosen) - 1
            self.app.page.go(self._address(first))

    def _names(self) -> dict[int, str]:
        """Of the people, by chair."""
        people = (n for n in range(1, self.count + 1) if self.fields[f"seat{n}"] == "human")
        return {chair: one_line(storable(self.fields[f"name{chair}"])) for chair in people}

    def _address(self, first: int) -> str:
        order = [(first + n) % self.count + 1 for n in range(self.count)]
        keys = {**self.base, **{option.tag: self.fields[option.tag] for option in self.options}}
        names = self._names()
        for seat, chair in enumerate(order, 1):
            # Someone with no name is still the player that they were on this form.
            # The name goes into the record, so it is English in every language.
            numbered = chair in names and len(names) > 1 and first
            if name := names.get(chair) or (numbered and f"Player {chair}"):
                keys[f"Seat{seat}"] = name
        seats = ",".join(self.fields[f"seat{chair}"] for chair in order)
        return fragment(game=self.game.key, seats=seats, **{k.lower(): v for k, v in keys.items()})

    def refusal(self) -> str:
        """What is wrong with the form as it is now, in the form's own words."""
        names = [plain(name).casefold() for name in self._names().values() if name]
        if len(set(names)) < len(names):
            return tr("Two players have the same name.")
        address = read_fragment(self._address(0))
        if "friend" in address["seats"] and not self._names():
            return tr("One of the players must be a person here.")
        try:
            as_here = address | {"seats": address["seats"].replace("friend", "human")}
            addresses.match_in(as_here, self.app.rules)
        except BadOption as error:
            labels = {option.tag: {"tag": option.label} for option in self.options}
            return sentence(tr(error.message, **labels.get(error.tag, {})))
        except Error as error:
            return sentence(tr(error))
        return ""

    def view(self) -> h.Node:
        counts, chairs = self.game.seat_counts, range(1, self.count + 1)
        starters = {str(chair): tr("Player {seat}", seat=chair) for chair in chairs} | {
            "lots": trc("a button: chance decides who starts", "Draw lots")
        }
        here = fragment(page="setup", of=self.game.key)[1:]
        editor = fragment(page="rules", of=self.game.key, back=here)
        away = self.put_away
        shown = [option for option in self.options if option not in away]
        starred = any(option.stand_in for option in shown)
        return page(
            self.title,
            h.section(".panel")[
                h.h2(".unseen")[tr("Players")],
                len(counts) > 1
                and choice(
                    "set:count",
                    tr("How many players"),
                    {str(n): str(n) if n > 1 else tr("Solo") for n in counts},
                    str(self.count),
                ),
                h.div(".chairs")[map(self._chair, chairs)],
                self.count > 1
                and choice("set:first", tr("Who starts"), starters, self.fields["first"]),
            ],
            h.section(".panel")[
                h.h2(".unseen")[tr("Rules")],
                self._bases(editor),
                map(self._option, shown),
                folded(
                    "stand-ins",
                    tr("Change a rule for this game"),
                    map(self._option, away),
                    h.p[link(editor, tr("House rules, for every game"), "settings")],
                    not starred and stand_in_note(),
                    opened=self.unfolded,
                    badge=trc("of a rule", "Changed") * self.unusual,
                ),
                starred and stand_in_note(),
            ],
            h.div(".launch")[
                self.tried and notice(self.refusal()),
                action("start", tr("Start the game"), "play", kind="primary"),
            ],
            kind="setup",
        )

    def _bases(self, editor: str) -> h.Node:
        return bool(self.app.rules.changes(self.game)) and [
            choice("set:edition", tr("Rules"), _BASES, self.fields["edition"]),
            h.p(".muted")[
                tr("Only games under the standard rules are rated."),
                " ",
                h.a(href=editor)[tr("See the house rules")],
            ],
        ]

    def _chair(self, chair: int) -> h.Node:
        player = self.fields[f"seat{chair}"]
        bot = addresses.DEFAULT_BOT if player in ("human", "friend") else player
        kinds = (
            action(f"set:seat{chair}:human", tr("Person"), pressed=player == "human"),
            action(f"set:seat{chair}:friend", tr("Friend elsewhere"), pressed=player == "friend"),
            h.button(
                ".button",
                id=f"bot-{chair}",
                type="button",
                data_do=f"set:seat{chair}:{bot}",
                aria_pressed=str(player.startswith("bot")).lower(),
            )[tr("Bot")],
        )
        return h.div(".chair")[
            group(tr("Player {seat}", seat=chair), kinds),
            h.input(
                id=f"field-name{chair}",
                data_field=f"name{chair}",
                aria_label=tr("Player {seat}’s name", seat=chair),
                placeholder=tr("Name (optional)"),
                maxlength=40,
            )
            if player == "human"
            else h.p(".muted")[tr("You will get one link to send.")]
            if player == "friend"
            else self._level(chair, float(player.removeprefix("bot"))),
        ]

    def _level(self, chair: int, level: float) -> h.Node:
        """A button for each whole level, and one that adds a half where the game has them."""
        whole = int(level)
        buttons = [
            action(
                f"set:seat{chair}:bot{n}",
                str(n),
                pressed=whole == n,
                name=tr("Level {level}, {name}", level=n, name=LEVEL_NAMES[n]),
            )
            for n in LEVELS
        ]
        if len(self.game.levels) > len(LEVELS):
            half = action(
                f"half:{chair}",
                "+½",
                enabled=whole + 0.5 in self.game.levels,
                pressed=level != whole,
                name=tr("+½ level"),
            )
            buttons.append(half)
        return [group(tr("Level"), buttons), opponent(level, self.game.view.bot_styles)]

    def _option(self, option: Option) -> h.Node:
        label = said(option.label) + "\u00a0*" * option.stand_in
        if isinstance(option.values, range):
            limits = {"min": option.values[0], "max": option.values[-1]}
            return self.field(option.tag, label, type="number", data_enter="start", **limits)
        return option_buttons(self.game, option, label, self.fields[option.tag])
