"""`parlour match`, with real processes. Each takes a moment to start, so tests share them."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import pytest

import parlour
from parlour.arena import process, referee, report
from parlour.arena.contest import Contest
from parlour.arena.estimates import mean, share
from parlour.arena.players import named
from parlour.site import cli

FIRST = "def choose(match, rng):\n    return match.legal_moves()[0]\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(dedent(text), "utf-8")


@pytest.fixture
def match(capfd):
    """Run the command, and give its JSON and its standard error."""

    def run(line):
        assert cli.main(["match", *line.split(), "--json"]) == 0
        out, err = capfd.readouterr()
        return json.loads(out), err

    return run


def test_seats_rotate_over_the_same_openings_and_the_records_give_the_table(match):
    results, _ = match("evl level2 random --games 4 --seed 1 --option target=7 --records kept/evl")
    files = sorted(Path("kept/evl").iterdir())
    assert files[0].name == "evl-level2-random-seed1-001.txt"
    games = [parlour.load(file.read_text("utf-8")) for file in files]
    assert [game.tags["Seat1"] for game in games] == ["level2", "random"] * 2
    assert [game.level(1) for game in games] == [2, None] * 2
    assert games[0].moves[:4] == games[1].moves[:4] != games[2].moves[:4] == games[3].moves[:4]
    assert {game.rule_tags["Target"] for game in games} == {"7"}
    assert [game.winners() for game in games] == [[1], [2]] * 2
    points = [game.score(1 + n % 2) for n, game in enumerate(games)]
    assert results["games"] == 4
    assert results["players"][0] == {
        **{"name": "level2", "wins": 4, "draws": 0, "losses": 0, "forfeits": 0, "score": 1},
        **{"interval": [pytest.approx(0.5101, abs=1e-4), 1], "points": sum(points) / 4},
        "points_interval": list(mean(points)[1:]),
    }
    assert (results["players"][1]["losses"], results["players"][1]["score"]) == (4, 0)


def test_three_players_each_have_every_seat_of_a_deal():
    contest = Contest("evenglow", ["level1", "random", "random"], games=3, options={"supply": 8})
    standings = contest.run()
    assert [game.seats for game in contest.played] == [(1, 2, 3), (2, 3, 1), (3, 1, 2)]
    games = [parlour.load(game.record) for game in contest.played]
    assert len({game.rule_tags["Deck"] for game in games}) == 1
    assert [game.level(seat) for seat, game in enumerate(games, 1)] == [1, 1, 1]
    assert sum(standing.score.value for standing in standings) == pytest.approx(1)
    assert Contest("evenglow", ["random"] * 3).games == 102


def test_jobs_change_nothing_even_for_a_bot_that_remembers():
    write("parts/memory.py", "calls = []")
    write(
        "bot.py",
        """
        import random
        from parts import memory
        calls = memory.calls
        def choose(match, rng):
            calls.append(rng.randrange(99) + random.randrange(99))
            moves = list(set(match.legal_moves()))
            return moves[sum(calls) % len(moves)]
        """,
    )

    def records(seed, jobs):
        contest = Contest("evenglow", ["bot.py"], games=3, seed=seed, options={"supply": 8})
        assert contest.run(jobs)[0].forfeits == 0
        return [game.record for game in contest.played]

    alone = records(seed=1, jobs=1)
    assert records(seed=1, jobs=3) == alone
    assert len({*alone, *records(seed=2, jobs=1)}) == 6


FAULTS = {
    "1 / 0": "raised ZeroDivisionError: division by zero",
    "raise ValueError('[%mark z9] {x}')": "raised ValueError: [%mark z9] {x}",
    "sys.exit(3)": "raised SystemExit: 3",
    "raise KeyboardInterrupt": "raised KeyboardInterrupt",
    "input()": "raised EOFError: EOF when reading a line",
    "return 'pass'": "played an illegal move: pass: you may pass only when you have no move",
    "return None": "returned None, which is not a move",
    "return ['c2']": "returned ['c2'], which is not a move",
    "return object()": "returned <object object>, which is not a move",
    "os._exit(4)": "exited with status 4",
    "time.sleep(0.6); return match.legal_moves()[0]": "took more than 0.5 s",
    "while True: pass": "took more than 0.5 s",
}


def test_each_fault_forfeits_one_game_with_its_cause_and_record(match):
    write("faults.txt", "\n".join(reversed(FAULTS)))
    write(
        "bot.py",
        """
        import os, pathlib, sys, time
        *rest, fault = pathlib.Path("faults.txt").read_text().splitlines()
        pathlib.Path("faults.txt").write_text("\\n".join(rest))
        exec(f"def choose(match, rng):\\n    {fault}")
        """,
    )
    results, err = match(f"evl level1 bot.py --games {len(FAULTS)} --seconds 0.5")
    assert [game["cause"] for game in results["forfeited"]] == list(FAULTS.values())
    counts = [(p["wins"], p["losses"], p["forfeits"]) for p in results["players"]]
    assert counts == [(len(FAULTS), 0, 0), (0, len(FAULTS), len(FAULTS))]
    for game in results["forfeited"]:
        played = parlour.load(game["record"])
        assert (game["player"], played.tags[f"Seat{played.resigned}"]) == (1, "bot.py")
        assert played.end.note.text.replace("[ %", "[%").endswith(game["cause"])
    first = results["forfeited"][0]
    assert first["trace"].count("File") == 1
    assert err.count("Game ") - err.count("[Game ") == 1
    assert first["trace"] in err
    assert first["record"] in err


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(:", "raised SyntaxError: invalid syntax"),
        ("def pick(match, rng): pass", "has no function choose(match, rng)"),
    ],
)
def test_a_bot_that_fails_to_load_forfeits(source, cause):
    write("bot.py", source)
    contest = Contest("evenglow", ["bot.py"], games=12)
    [standing] = contest.run()
    assert standing[1:5] == (0, 0, 12, 12)
    lines = report.as_text(contest).splitlines()
    assert " ".join(lines[3].split()) == "bot.py 0 0 12 12 0.0% (0.0% to 24.2%) -"
    assert lines[5] == f"Game 1: bot.py, in seat 1, failed to load: it {cause}"
    assert lines[-1].startswith("And 2 more.")


def test_a_bot_that_never_loads_is_stopped(monkeypatch):
    monkeypatch.setattr(process, "LOAD_SECONDS", 0.4)
    write("bot.py", "while True: pass")
    contest = Contest("evenglow", ["bot.py"], games=1, seconds=0.1)
    contest.run()
    assert contest.played[0].forfeit.cause == "failed to load: it took more than 0.5 s"


def test_a_bot_can_print_and_spoil_its_match_and_sees_only_its_own_card(match):
    write(
        "random.py",
        """
        import os
        print("loading")
        def choose(match, rng):
            print("thinking")
            os.write(1, b"from C")
            if not match.moves:
                deck = match.rule_tags["Deck"].split()
                assert deck.count("?") == len(deck) - 1
                assert sum(map(bool, match.tree.root.position.deck)) == 1
            move = next(match.current.legal_moves())
            match.resign(match.to_move)
            match.tags["Seat1"] = "spoilt"
            return move
        """,
    )
    results, err = match("evenglow random.py random.py --games 1 --option supply=8 --records .")
    assert results["forfeited"] == []
    assert all(word in err for word in ("loading", "thinking", "from C"))
    game = parlour.load(next(Path().glob("*.txt")).read_text("utf-8"))
    assert (game.to_move, game.resigned, game.tags["Seat1"]) == (None, None, "random.py")


def test_files_of_one_name_keep_their_own_modules(match):
    for version in ("old", "new"):
        write(f"{version}/helper.py", f"NAME = {version!r}")
        write(f"{version}/bot.py", "import helper\ndef choose(match, rng): return helper.NAME")
    results, _ = match("evl old/bot.py new/bot.py --games 2")
    assert [player["name"] for player in results["players"]] == ["old/bot.py", "new/bot.py"]
    assert [game["cause"].split(": ")[1] for game in results["forfeited"]] == ["old", "new"]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_gives_the_results_so_far_and_no_ending_leaves_a_process(ending):
    write(
        "bot.py",
        """
        import os, subprocess
        def choose(match, rng):
            if match.to_move == 2:
                child = subprocess.Popen(["sleep", "60"])
                os.write(1, f"\\nstuck {os.getpid()} {child.pid}\\n".encode())
                while True: pass
        """,
    )
    line = "-m parlour.site match evl bot.py random --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([sys.executable, *line.split()], preexec_fn=hear_ctrl_c, **pipes) as run:
        said = {}
        while not {"stuck", "Game"} <= said.keys():
            word, *said[word] = next(run.stderr).split() or [""]
        os.kill(run.pid, ending)
        out, err = run.communicate(timeout=30)
    for _ in range(100):
        if not (left := list(filter(is_running, said["stuck"]))):
            break
        time.sleep(0.05)
    assert not left
    assert "Traceback" not in err
    if ending == signal.SIGINT:
        results = json.loads(out)
        assert (run.returncode, results["games"], results["interrupted"]) == (130, 1, True)


def test_results_before_any_game_have_no_score():
    contest = Contest("evl", ["random", "level1"])
    assert json.loads(report.as_json(contest))["players"][0]["score"] is None
    assert report.as_text(contest).startswith("EVL, seed 0: stopped after 0 of 100 games")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chess random random", "is not played here"),
        ("evl random", "EVL needs 2 players, one a seat, not 1"),
        ("evenglow" + " random" * 5, "needs 1, 2, 3 or 4 players"),
        ("evl random level7", 'no file "level7": a player is a file, random, or level1 to level6'),
        ("evenglow random level2.5", "level1 to level6 (Evenglow has no half levels)"),
        ("evl random .", 'there is no file "."'),
        ("evl random random --option target", "is not NAME=VALUE"),
        ("evl random random --option target=0", "Target must be a whole number"),
        ("evl random random --option seed=1", 'no option "seed": it has target'),
        ("evenglow random random --option players=3", "make three seats, for two players"),
        ("evl random random --games 0", "games must be a whole number from 1"),
        ("evl random random --jobs 0", "jobs must be a whole number from 1"),
        ("evl random random --seed -1", "seed must be a whole number from 0"),
        ("evl random random --seconds nan", "seconds must be above 0"),
        ("evl random random --records bot.py", "bot.py: File exists"),
    ],
)
def test_bad_input_is_refused_in_one_line(line, words, capsys):
    write("bot.py", FIRST)
    try:
        status = cli.main(["match", *line.split()])
    except SystemExit as stop:
        status = stop.code
    out, err = capsys.readouterr()
    assert (bool(status), out, err.count("\n")) == (True, "", 1)
    assert words in err


def test_a_game_that_goes_on_too_long_is_drawn(monkeypatch):
    monkeypatch.setattr(referee, "MAX_PLIES", 6)
    contest = Contest("evl", ["random", "random"], games=2)
    assert [(s.draws, s.score.value) for s in contest.run()] == [(2, 0.5)] * 2
    game = parlour.load(contest.played[0].record)
    assert (len(game.moves), game.draw_agreed) == (6, True)


def test_a_given_position_has_no_random_opening():
    position = referee.start("evl", 2, seed=0).position()
    assert referee.start("evl", 2, 1, {"position": position}).position() == position


def test_a_level_that_is_short_of_time_still_moves():
    game = referee.start("evl", 2, seed=0)
    [move] = named(game.game, "level6", seconds=0.001).moves(game, 0)
    assert str(move) in game.legal_moves()


def test_the_intervals_are_wilsons_and_the_normal_one():
    assert share([1] * 8 + [0] * 2) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)
    assert (share([0] * 7).low, share([1] * 7).high) == (0, 1)
    assert mean([1, 2, 3]) == pytest.approx((2, 0.8684, 3.1316), abs=1e-4)


@pytest.mark.parametrize(("name", "level"), [("level2.5", 2.5), ("Level2,5", 2.5), ("level2.0", 2)])
def test_a_level_is_named_as_it_is_typed(name, level):
    assert str(Contest("evl", [name, "random"]).players[0]) == f"level{level}"
