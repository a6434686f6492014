"""What the review of a person's own game adds to the journal."""

from parlour.app.progress import mistakes
from parlour.app.progress.results import id_of
from parlour.app.session import Session
from parlour.app.storage.journal import Reviewed
from parlour.coach.review import Review
from parlour.core.seating import people_of


def own_seat(game: Session) -> int | None:
    """In a finished game that this person played."""
    seats = game.about.get("seats", people_of(game.match))
    alone = isinstance(seats, list) and len(seats) == 1 and seats[0] in game.match.seats
    finished = game.kept and not (game.match.to_move or game.foreign)
    return int(seats[0]) if finished and alone and isinstance(seats, list) else None


def note_review(game: Session, review: Review) -> None:
    """Once for a game, when all of this person's parts have been judged."""
    match, journal, seat = game.match, game.app.journal, own_seat(game)
    id, key = id_of(match), game.entry.name.removeprefix("game:")
    if not seat or review.match.played != match.played:
        return
    if (accuracy := review.accuracy(seat)) is None or id in journal.entries(
        Reviewed, match.game.key
    ):
        return
    costly = sorted(review.lessons(seat), key=lambda node: -review.judged[node.ply].loss)
    better = {
        str(node.ply): " ".join(map(str, review.better(node)[0]))
        for node in costly[: mistakes.PER_GAME]
    }
    if better:  # With the moves, since Undo may yet change the game.
        moves = " ".join(match.moves[: max(map(int, better))])
        game.remember(**{mistakes.FIELD: {"id": id, "moves": moves, "better": better}})
    plies = ".".join(sorted(better, key=int))
    key = key * (key != id and key.replace("-", "").isalnum())
    journal.add(match.game.key, Reviewed(id, 0, round(accuracy), plies, key))
