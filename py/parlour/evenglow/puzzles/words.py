"""What is said of a puzzle and of a try at it."""

from collections.abc import Iterable, Sequence

from parlour.core.bot import Fact, Sense
from parlour.core.note import Shape
from parlour.core.text import amount, count
from parlour.evenglow.rules.garden import GROUP_SIZES, PLANT_NAMES
from parlour.evenglow.rules.moves import Move, Spot, spots_of
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.view.advice import Choices
from parlour.evenglow.view.words import LIGHT_NAMES, PLURALS, place
from parlour.puzzler import Line, Said, terms

ROOM = 110
"""In characters. Later sentences are left out to fit it."""

SENTENCES = {
    "score": "That finishes on {number}, {short} short.",
    "gain": "That gains {points}, {short} short.",
    "gain none": "That gains no points.",
    "gain less": "That loses {points}.",
    "earn": "That earns only {potions}.",
    "earn none": "That earns no potion.",
    "ill_turned": "The {plant} in {garden} is turned the wrong way.",
    "spoils": "The {garden} {plants} lose {points}.",
    "spoils V": "The {garden} vine loses {points}.",
    "too_many": "There are {number} {plants} in that group, and it takes exactly {size}.",
    "misshapen N": "The lion’s manes in {garden} are not in a triangle.",
    "misshapen M": "The mandrakes in {garden} are not in a straight line.",
    "unused": "The {potion} is left unused.",
    "unfinished": "A group of {plants} in {garden} is left unfinished.",
    "could_brew": "The {plants} in {garden} could earn a potion.",
    "could_score": "The {plants} in {garden} could score more.",
    "loose V": "The new vine in {garden} does not join the one that scores.",
    "loose L": "No stem of the new leaf in {garden} meets the vine that scores.",
    "vine_could V": "The vine in {garden} could grow longer.",
    "vine_could L": "The vine in {garden} could meet more leaf stems.",
    "brews N": "Three lion’s manes in a triangle earn a Swap potion.",
    "brews M": "Four mandrakes in a line earn a Mix potion.",
    "brews E": "Five elderberries earn a Change potion.",
    "gains": "The {garden} {plants} gain {points}.",
    "gains V": "The {garden} vine gains {points}.",
    "potion": "The new potion adds {number}.",
    "potions": "The new potions add {number}.",
    "set": "A full set of potions adds {number}.",
}
"""By a fact's kind, alone or with its plant."""
_AGAIN = "A second group does too."


def task(line: Line, name: str) -> str:
    return terms(line)[0].task(name)


def explain(line: Line, why: Sequence[Fact]) -> Said:
    goal, solver = terms(line)
    said: list[str] = []
    shapes: dict[Shape, None] = {}
    for fact in why:
        sentence = _word(fact, goal.number)
        sentence = _AGAIN if said[-1:] == [sentence] else sentence
        if len(" ".join((*said, sentence))) <= ROOM:
            said.append(sentence)
        colour = "red" if fact.sense == Sense.FAULT else "green"
        shapes |= dict.fromkeys(_rings(solver, fact.cells, colour))
    return Said(" ".join(said) or "That reaches the goal.", [*shapes])


def _word(fact: Fact, wanted: int) -> str:
    sign = "none" if fact.number == 0 else "less" if fact.number < 0 else fact.subject
    return (SENTENCES.get(f"{fact.kind} {sign}") or SENTENCES[fact.kind]).format(
        number=fact.number,
        short=wanted - fact.number,
        points=amount(abs(fact.number), "point"),
        potions=count(fact.number, "potion"),
        potion=POTION_NAMES.get(fact.subject),
        plant=PLANT_NAMES.get(fact.subject),
        plants=PLURALS.get(fact.subject),
        size=GROUP_SIZES.get(fact.subject),
        garden=fact.cells and LIGHT_NAMES[Spot.named(fact.cells[0]).light],
    )


def pointer(line: Line, part: Sequence[Move]) -> Said:
    """A tile for a potion that is in hand, or else the space."""
    position, choices = line.current, Choices.of(part)
    if choices.drink and (position.player.unused(choices.potion) or not choices.planting):
        for spot in spots_of(choices.drink):
            if position.player.tile(spot):
                text = f"Use the {POTION_NAMES[choices.potion]} on {place(spot)}."
                return Said(text, _rings(position.seat, [spot], "green"))
    if planting := choices.planting:
        rings = _rings(position.seat, spots_of(planting), "green")
        return Said(f"Plant on space {planting.space + 1}.", rings)
    return Said("End the turn.")


def _rings(seat: int, spots: Iterable[Spot | str], colour: str) -> list[Shape]:
    return [Shape((f"{seat}{spot}",), colour) for spot in spots]
