"""The list of scenarios, and opening one."""

from collections.abc import Mapping
from functools import cache

import htpy as h
from markupsafe import Markup

from parlour.app.progress import stars
from parlour.app.screens.base.controls import link, page
from parlour.app.screens.base.problem import Problem
from parlour.app.screens.base.screen import Screen
from parlour.app.screens.game.local import LocalGame
from parlour.app.screens.game.scenario_panel import LIST, star
from parlour.app.services import App
from parlour.app.session import Session
from parlour.app.storage import origin
from parlour.app.storage.library import Library
from parlour.core.language import msg, said, tr, trn, worded
from parlour.core.text import brief
from parlour.drawing.picture import figure
from parlour.games import GAMES
from parlour.match import Match
from parlour.records.links import fragment
from parlour.scenario import Scenario

GAME = next(game for game in GAMES.values() if game.view.has_scenarios)


def open_screen(app: App, address: Mapping[str, str]) -> Screen:
    if not (id := address.get("scenario", "").strip().lower()):
        return Scenarios(app)
    if id not in GAME.scenarios:
        given = brief(address["scenario"])
        return Unknown(app, tr('there is no scenario called "{name}"', name=given))
    if "again" not in address and (name := _in_play(app.library).get(id)):
        session = Session.open(app, name)
        if stars.scenario_of(session.match):
            return LocalGame(app, session)
    scenario = GAME.scenarios[id]
    match = Match(GAME, {**scenario.rule_tags, stars.TAG: id, "Title": str(scenario.name)})
    return LocalGame(app, Session.new(app, "game", match))


def _in_play(library: Library) -> dict[str, str]:
    """For each scenario, this person's latest try, if that is unfinished."""
    tries = []
    for name in library.names("game"):
        id = (library.text(name) or "").partition(f'\n[{stars.TAG} "')[2].partition('"')[0]
        if id and (about := library.about(name)).get(origin.FIELD) == origin.HERE:
            tries.append((about["time"], id, name))
    latest = {id: name for _, id, name in sorted(tries)}
    return {id: name for id, name in latest.items() if library.summary(name).to_move}


@worded
@cache
def _picture(id: str) -> Markup:
    return figure(GAME.view.thumbnail(GAME.start(GAME.scenarios[id].rule_tags)[0]))


class Unknown(Problem):
    def ways_on(self) -> h.Node:
        return h.div(".row")[link(LIST, tr("All scenarios"), kind="primary"), link("#", tr("Home"))]


class Scenarios(Screen):
    title = msg("Scenarios")

    def view(self) -> h.Node:
        journal, in_play = self.app.journal, _in_play(self.app.library)
        held = {id: stars.held(journal, GAME, id) for id in GAME.scenarios}

        def entry(number: int, scenario: Scenario) -> h.Node:
            own = held[scenario.id]
            label = tr("Stars: {earned} of {total}", earned=sum(map(bool, own)), total=len(own))
            return h.li[
                h.a(".entry", href=fragment(scenario=scenario.id))[
                    _picture(scenario.id),
                    h.div[
                        h.b[f"{number}. {said(scenario.name)}"],
                        h.span(".stars")[
                            h.span(role="img", aria_label=label)[map(star, map(bool, own))],
                            scenario.id in in_play and h.span(".badge")[tr("In play")],
                        ],
                        h.small[said(scenario.twist)],
                    ],
                ]
            ]

        earned, possible = stars.tally(journal, GAME)
        wanting = [id for id, own in held.items() if not all(own)]
        untouched = [id for id in wanting if not any(held[id])]
        onward = next((id for id in (*in_play, *untouched, *wanting) if id in held), None)
        verb = msg("Continue {scenario}") if onward in in_play else msg("Play {scenario}")
        return page(
            tr(self.title),
            h.div(".lead")[
                h.h2[trn("{earned} of {n} star", "{earned} of {n} stars", possible, earned=earned)],
                onward
                and link(
                    fragment(scenario=onward),
                    tr(verb, scenario=GAME.scenarios[onward].name),
                    "play",
                    "primary",
                ),
            ],
            h.p(".muted")[
                tr(
                    "Solo games with a twist and three goals. Each goal is a star, and they "
                    "need not come from one try. These scenarios are Parlour’s own, not the "
                    "publisher’s."
                )
            ],
            h.ol(".shelf.scenarios")[
                (entry(*numbered) for numbered in enumerate(GAME.scenarios.values(), 1))
            ],
        )
