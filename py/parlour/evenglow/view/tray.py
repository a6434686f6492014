"""What the seat to move handles: its card, the two tiles in hand, its potions and End turn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from parlour.core.language import inflected, tr, trc, worded
from parlour.drawing.icons import icon
from parlour.drawing.markup import div, joined, render
from parlour.drawing.picture import figure
from parlour.drawing.widgets import button
from parlour.evenglow.rules.edition import PLANTS, POTIONS, Edition
from parlour.evenglow.rules.garden import PLANT_NAMES, Tile
from parlour.evenglow.rules.moves import Draft, Spot, pair
from parlour.evenglow.rules.player import POTION_NAMES
from parlour.evenglow.rules.position import Position
from parlour.evenglow.view import drawing, words
from parlour.evenglow.view.drawing import potion_icon, tile_icon
from parlour.evenglow.view.gestures import Gesture
from parlour.evenglow.view.pictures import EvenglowScene


def draft(gesture: Gesture, live: bool) -> Markup:
    """The card. Its near side is kept and its far side given away."""
    position = gesture.start
    if gesture.hidden:
        return _face_down(position.edition)
    (kept, given), solo = gesture.sides, position.seats == 1
    cost = position.effect(Draft(pair(kept))).rival_score - position.rival_score if solo else None
    ring = position.ring(position.turn)
    return _draft(position.edition, ring, gesture.spins, kept, given, cost, live)


@worded
@lru_cache(maxsize=4)
def _face_down(edition: Edition) -> Markup:
    back = figure(drawing.card(edition, ""))
    turner = h.button("#card.card", type="button", data_tap="card")[back, h.b[tr("Turn it over")]]
    return render(div(".draft.covered")[turner])


@worded
@lru_cache(maxsize=16)
def _draft(
    edition: Edition, ring: str, spins: int, kept: str, given: str, cost: int | None, live: bool
) -> Markup:
    card = h.div(
        ".card.facing",
        role="img",
        aria_label=tr("Your card: {plants}", plants=words.plants(ring)),
        data_tap="spin" if live else None,
        data_hand=True,
    )
    keep = h.button(
        "#keep.button.primary.keep",
        type="button",
        data_tap=f"keep:{spins % 4}",
        aria_disabled=None if live else "true",
    )
    price = cost is not None and h.small(".cost")[" ", tr("Rival +{points}", points=cost)]
    return render(
        div(".draft")[
            button(
                "spin",
                trc("a button: rotate a card or a tile", "Turn"),
                "turn",
                kind="spinner",
                enabled=live,
                name=tr("Turn the card"),
            ),
            card[figure(drawing.card(edition, ring, spins))],
            h.p(".give")[
                h.b[trc("the side of a card that is passed on", "Give")],
                price,
                " ",
                h.span[tr(words.plants(given))],
            ],
            keep[
                h.b[trc("a button: take this side of the card", "Keep")],
                " ",
                h.span(aria_live="polite")[tr(words.plants(kept))],
            ],
        ]
    )


def _tiles(edition: Edition, plants: str) -> Markup:
    return joined(tile_icon(edition, Tile(plant)) for plant in plants)


def tray(scene: EvenglowScene, shown: Position, gesture: Gesture | None) -> h.Node:
    playing = gesture if scene.live else None
    if playing and playing.laying:
        ending = button("lay", tr("Lay the card"), kind="primary")
    elif playing:
        ending = button("end", tr("End turn"), kind="primary", enabled=playing.ready)
    elif scene.live:
        mover = scene.names[scene.position.seat - 1]
        text = tr("Next to play: {who}", who=mover) if scene.resting else tr("Back to your gardens")
        ending = button(
            f"focus:{scene.position.seat}", text, kind="" if scene.resting else "primary"
        )
    else:
        ending = Markup()
    held = joined(_hand(gesture, scene.live)) if gesture and gesture.plants else None
    return div(".tray" if gesture else ".tray.idle")[
        div(".cards")[_laid(scene, gesture), _next_card(scene, playing)],
        div(".hand")[
            div(".pair")[held], div(".choices")[joined(_choices(playing)) if playing else None]
        ],
        div(".deeds")[joined(_potions(shown, playing)) if playing else None, ending],
    ]


def _hand(gesture: Gesture, live: bool) -> Iterator[Markup]:
    """Each tile lies by the garden that it goes to."""
    edition, planting, turnable = gesture.start.edition, gesture.planting, gesture.turnable()
    tiles = (planting.moon, planting.sun) if planting else tuple(map(Tile, gesture.plants))
    for light, tile in enumerate(tiles):
        spot = Spot(light, planting.space) if planting else None
        turns = live and spot in turnable and spot not in gesture.picked
        yield _held(edition, light, tile, str(spot) if turns else "")
        if not light:
            yield button(
                "exchange",
                trc("a button: each tile goes to the other garden", "Exchange"),
                "exchange",
                kind="exchange",
                enabled=live,
            )


@worded
@lru_cache(maxsize=64)
def _held(edition: Edition, light: int, tile: Tile, turns: str) -> Markup:
    where, what, kind = words.LIGHT_NAMES[light], words.tile(edition, tile), f".held.light-{light}"
    if not turns:
        said = tr("For {garden}: {tile}", garden=where, tile=what)
        label = h.small[inflected(PLANT_NAMES[tile.plant], "Name")]
        return render(h.div(kind, role="img", aria_label=said)[tile_icon(edition, tile), label])
    said = tr("Turn the tile in {garden}, now {tile}", garden=where, tile=what)
    turner = h.button(
        kind, id=f"turn-{light}", type="button", data_tap=f"turn:{turns}", aria_label=said
    )
    return render(
        turner[
            tile_icon(edition, tile),
            h.small[icon("turn"), trc("a button: rotate a card or a tile", "Turn")],
        ]
    )


def _choices(gesture: Gesture) -> Iterator[Markup]:
    edition = gesture.start.edition
    if gesture.potion == "transmute" and gesture.picked:
        chosen = gesture.brewed[0].plant if gesture.brewed else ""
        yield from _options(edition, "become", PLANTS, chosen)
    elif len(gesture.pairs) > 1 and not gesture.picking:
        yield from _options(edition, "take", gesture.pairs, pair(gesture.plants))
    for spot in filter(gesture.picked.__contains__, gesture.turnable()):
        held = gesture.preview.player.tile(spot) or Tile("V")
        name = tr(
            "Turn {place}, now {tile}", place=words.place(spot), tile=words.tile(edition, held)
        )
        art = tile_icon(edition, held) + icon("turn")
        yield button(f"turn:{spot}", "", art, kind=f"light-{spot.light}", name=name)


def _options(edition: Edition, verb: str, options: Iterable[str], chosen: str) -> Iterator[Markup]:
    for plants in options:
        art, name = _tiles(edition, plants), tr(words.plants(plants))
        yield button(f"{verb}:{plants}", "", art, pressed=plants == chosen, name=name)


def _laid(scene: EvenglowScene, gesture: Gesture | None) -> Markup:
    """This turn's card, or the one just planted, with the side of the seat in focus at its foot."""
    position = gesture.drafted if gesture else scene.position
    if not (gesture or position.kept) and scene.recent:
        position = scene.recent[-1].before
    if not position.kept:
        return Markup()
    turns = position.drafts().index(position.kept) + 2 * (scene.focus != position.active)
    again = bool(gesture and gesture.draft and scene.live)
    return _card(position.edition, position.ring(position.turn), turns, False, "card" * again)


def _next_card(scene: EvenglowScene, playing: Gesture | None) -> Markup:
    position = scene.position
    turn = position.hand(scene.viewer)
    if turn is None or (turn == position.turn and position.phase == "draft") or scene.resting:
        return Markup()
    ring = "" if scene.gesture and scene.gesture.covered else position.ring(turn)
    return _card(position.edition, ring, 0, True, "peek" * bool(playing and playing.shared))


@worded
@lru_cache(maxsize=32)
def _card(edition: Edition, ring: str, turns: int, in_hand: bool, target: str) -> Markup:
    called = tr("Your next card") if in_hand else tr("This turn’s card")
    name = f"{called}: {tr(words.plants(ring)) if ring else tr('face down')}"
    picture = figure(drawing.card(edition, ring, turns))
    hand = {"data-hand": in_hand and bool(ring)}
    if not target:
        short = (
            trc("under your next card", "Next")
            if in_hand
            else trc("under this turn’s card", "Card")
        )
        return render(h.div(".card", hand, role="img", aria_label=name)[picture, h.small[short]])
    if target == "card":
        verb = trc("a small button: choose a side of the card again", "Redraft")
    elif ring:
        verb = trc("a small button on your card", "Hide")
    else:
        verb = trc("a small button on your card", "Peek")
    control = h.button(
        f"#{target}.card", hand, type="button", data_tap=target, aria_label=f"{verb}. {name}"
    )
    return render(control[picture, h.small[verb]])


def _potions(shown: Position, playing: Gesture) -> Iterator[Markup]:
    """Only those that the seat has."""
    for potion in POTIONS:
        left, verb = shown.player.unused(potion), words.POTION_VERBS[potion]
        text = tr(verb) + f" ×{left}" * (left > 1)
        if left or playing.potion == potion:
            yield button(
                f"potion:{potion}",
                text,
                potion_icon(potion),
                kind="bottle",
                enabled=playing.potion == potion or not playing.why_not_drink(potion),
                pressed=playing.potion == potion,
                name=tr("{button}: drink the {potion}", button=text, potion=POTION_NAMES[potion]),
            )
