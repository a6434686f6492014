"""Games against a bot that end as a test wants them to."""

from functools import cache

import parlour
from parlour.app.progress.stakes import FREE_TURNS


@cache
def game_won_by(seat):
    match = parlour.new("evl")
    while match.to_move:
        match.play(parlour.best_move(match, 3 if match.to_move == seat else 1, seed=1))
    assert match.winners() == [seat]
    return match.moves


def play_to(tab, moves):
    """The person's first move is made here. The rest are stored, as if by another tab."""

    def store(moves):
        session = tab.window.screen.session
        for move in moves[session.match.end.ply :]:
            session.match.play(move)
        session.save(keep=session.kept)

    first = bool(tab.match.level(1))
    if tab.match.end.ply <= first:
        store(moves[:first])
        tab.window.screen.board.look_at(tab.match.end)
        tab.type(moves[first])
    store(moves)
    tab.go(tab.window.screen.session.address())


def past_the_free_turns(tab):
    play_to(tab, game_won_by(1)[: 2 * FREE_TURNS])


def win(tab):
    moves = game_won_by(2 if tab.match.level(1) else 1)
    play_to(tab, moves[:-1])
    tab.type(moves[-1])


def resign(tab):
    tab.press("More", "Resign", "Resign")


def rating(tab, game="evl"):
    """As a second tab on the same device shows it: the figure, and the games that count."""
    other = tab.browser.open(disk=tab.disk, page="progress")
    [figure] = other.all(f'[data-rating="{game}"]')
    return int(figure.text), int(figure["data-games"])


def results(tab):
    other = tab.browser.open(disk=tab.disk, page="progress")
    other.wait()
    return [[cell.text for cell in row.select("th, td")] for row in other.all("tbody tr")]
