"""The bots of docs/own-bot.md, as they are written there."""

import random
import re
import runpy
import shlex
import sys

import pytest

import parlour
from parlour.arena.contest import Contest
from parlour.site import cli
from tests.support import FOLDER

PAGE = (FOLDER.parent / "docs/own-bot.md").read_text("utf-8")
BOTS = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.DOTALL))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name, source in BOTS.items():
        (tmp_path / name).write_text(source, "utf-8")
    yield
    sys.modules.pop("greedy", None)


def test_the_readme_has_the_first_bot():
    assert BOTS["mybot.py"] in (FOLDER.parent / "README.md").read_text("utf-8")


def test_the_command_prints_what_the_page_shows(capfd):
    [(command, shown)] = re.findall(r"```console\n\$ parlour (.*?)\n(.*?)```", PAGE, re.DOTALL)
    assert cli.main(shlex.split(command)) == 0
    assert capfd.readouterr() == (shown, "")


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [
        ("evl", ["greedy.py", "carlo.py"], {"pieces": 8}),
        ("evenglow", list(BOTS), {"deck": "1 2 3"}),
    ],
)
def test_the_bots_play_a_short_game_to_its_end(game, players, options):
    contest = Contest(game, players, games=1, options=options)
    contest.run()
    [played] = contest.played
    assert played.forfeit is None
    assert parlour.load(played.record).winners() == played.winners


def test_the_greedy_bot_takes_the_most_that_it_can():
    choose, rng = runpy.run_path("greedy.py")["choose"], random.Random(0)
    match = parlour.new("evl")
    while not any(match.scores()):
        before = match.copy()
        match.play(rng.choice(match.legal_moves()))
    seat, ply = before.to_move, len(before.moves)
    before.play(choose(before.seen_by(seat), rng))
    assert (before.score(seat) >= match.score(seat) > 0, len(before.moves)) == (True, ply + 1)


def test_a_forfeit_can_be_met_again_as_the_page_says(tmp_path):
    (tmp_path / "bad.py").write_text("def choose(match, rng): raise KeyError(len(match.moves))")
    contest = Contest("evl", ["random", "bad.py"], games=1)
    contest.run()
    [played] = contest.played
    assert played.forfeit.cause == "raised KeyError: 5"
    [steps] = re.findall(r"```python\n(match = .*?)```", PAGE, re.DOTALL)
    names = {"parlour": parlour, "random": random, "record": played.record}
    with pytest.raises(KeyError, match="5"):
        exec(steps, runpy.run_path("bad.py") | names)


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize(("game", "games"), [("EVL", 40), ("Evenglow", 20)])
def test_the_scores_are_those_on_the_page(game, games, bot):
    cells = []
    for level in ("level1", "level2", "level3"):
        standing = Contest(game, [bot, level], games=games).run(jobs=2)[0]
        score, low, high = (100 * figure for figure in standing.score)
        cells.append(f"{score:g}% ({low:.0f}–{high:.0f}), {standing.points.value:.1f}")
    assert f"| {game} | `{bot}` | {' | '.join(cells)} |" in PAGE
