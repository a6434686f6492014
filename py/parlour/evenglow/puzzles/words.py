"""What is said of a puzzle and of a try at it."""

from collections.abc import Iterable, Sequence

from parlour.core.bot import Fact, Sense
from parlour.core.language import Message, msg, msgn, tr
from parlour.core.note import Shape
from parlour.evenglow.puzzles.facts import TOTAL
from parlour.evenglow.rules.garden import GROUP_SIZES, PLANT_NAMES
from parlour.evenglow.rules.moves import Move, Spot, spots_of
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.view.advice import Choices
from parlour.evenglow.view.words import LIGHT_NAMES, place
from parlour.puzzler import Line, Said, terms

ROOM = 110
"""In characters of English, so that every language says as much. Later sentences are left out."""

SENTENCES = {
    # Translators: The try ends with {number} points, which is {short} too few.
    "score": msg("That finishes on {number}, {short} short."),
    # Translators: {points} is "3 points", which is {short} too few.
    "gain": msg("That gains {points}, {short} short."),
    "gain none": msg("That gains no points."),
    "gain less": msg("That loses {points}."),
    "earn none": msg("That earns no potion."),
    "ill_turned": msg("The {plant} in {garden} is turned the wrong way."),
    "spoils": msg("The {garden} {plant:many} lose {points}."),
    "spoils V": msg("The {garden} vine loses {points}."),
    "too_many": msg("There are {number} {plant:many} in that group, and it takes exactly {size}."),
    "misshapen N": msg("The lion’s manes in {garden} are not in a triangle."),
    "misshapen M": msg("The mandrakes in {garden} are not in a straight line."),
    "unused": msg("The {potion} is left unused."),
    "unfinished": msg("A group of {plant:many} in {garden} is left unfinished."),
    "could_brew": msg("The {plant:many} in {garden} could earn a potion."),
    "could_score": msg("The {plant:many} in {garden} could score more."),
    "loose V": msg("The new vine in {garden} does not join the one that scores."),
    "loose L": msg("No stem of the new leaf in {garden} meets the vine that scores."),
    "vine_could V": msg("The vine in {garden} could grow longer."),
    "vine_could L": msg("The vine in {garden} could meet more leaf stems."),
    "brews N": msg("Three lion’s manes in a triangle earn a Swap potion."),
    "brews M": msg("Four mandrakes in a line earn a Mix potion."),
    "brews E": msg("Five elderberries earn a Change potion."),
    # Translators: {points} is "3 points". Sentences follow on where most of them came from.
    TOTAL: msg("That gains {points} in all."),
    "gains": msg("The {garden} {plant:many} gain {points}."),
    "gains V": msg("The {garden} vine gains {points}."),
    # Translators: {number} is points.
    "potion": msg("The new potion adds {number}."),
    # Translators: {number} is points.
    "potions": msg("The new potions add {number}."),
    # Translators: {number} is points.
    "set": msg("A full set of potions adds {number}."),
}
"""By a fact's kind, alone or with its plant."""
# Translators: It follows a sentence about one group, such as that it earns a potion.
_AGAIN = msg("A second group does too.")


def task(line: Line, name: str) -> str:
    return terms(line)[0].task(name)


def explain(line: Line, why: Sequence[Fact]) -> Said:
    """A total is given only where the rest of what is said would not add up to it."""
    goal, solver = terms(line)
    if why and why[0].kind == TOTAL:
        parts = _fitting(why[1:], goal.number)
        why = why[1:] if sum(fact.number for fact, _ in parts) == why[0].number else why
    shapes: dict[Shape, None] = {}
    for fact in why:
        colour = "red" if fact.sense == Sense.FAULT else "green"
        shapes |= dict.fromkeys(_rings(solver, fact.cells, colour))
    said = " ".join(tr(sentence) for _, sentence in _fitting(why, goal.number))
    return Said(said or tr("That reaches the goal."), [*shapes])


def _fitting(why: Sequence[Fact], wanted: int) -> list[tuple[Fact, Message]]:
    """Those that there is room to tell, each with its sentence."""
    told: list[tuple[Fact, Message]] = []
    for fact in why:
        sentence, said = _word(fact, wanted), [sentence for _, sentence in told]
        sentence = _AGAIN if said[-1:] == [sentence] else sentence
        if len(" ".join((*said, sentence))) <= ROOM:
            told.append((fact, sentence))
    return told


def _word(fact: Fact, wanted: int) -> Message:
    if fact.kind == "earn" and fact.number:
        return msgn(
            "That earns only one potion.", "That earns only {n:words} potions.", fact.number
        )
    sign = "none" if fact.number == 0 else "less" if fact.number < 0 else fact.subject
    return msg(
        (SENTENCES.get(f"{fact.kind} {sign}") or SENTENCES[fact.kind]).id,
        number=fact.number,
        short=wanted - fact.number,
        points=msgn("{n} point", "{n} points", abs(fact.number)),
        potion=POTION_NAMES.get(fact.subject),
        plant=PLANT_NAMES.get(fact.subject),
        size=GROUP_SIZES.get(fact.subject),
        garden=fact.cells and LIGHT_NAMES[Spot.named(fact.cells[0]).light],
    )


def pointer(line: Line, part: Sequence[Move]) -> Said:
    """A tile for a potion that is in hand, or else the space."""
    position, choices = line.current, Choices.of(part)
    if choices.drink and (position.player.unused(choices.potion) or not choices.planting):
        for spot in spots_of(choices.drink):
            if position.player.tile(spot):
                potion = POTION_NAMES[choices.potion]
                # Translators: {place} is a garden and a space, such as "moonlight 12".
                text = tr("Use the {potion} on {place}.", potion=potion, place=place(spot))
                return Said(text, _rings(position.seat, [spot], "green"))
    if planting := choices.planting:
        rings = _rings(position.seat, spots_of(planting), "green")
        return Said(tr("Plant on space {space}.", space=planting.space + 1), rings)
    return Said(tr("End the turn."))


def _rings(seat: int, spots: Iterable[Spot | str], colour: str) -> list[Shape]:
    return [Shape((f"{seat}{spot}",), colour) for spot in spots]
