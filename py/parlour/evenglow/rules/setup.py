"""From a record's tags to the first position, and back."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from random import Random

from parlour.core.errors import BadOption, about_tag
from parlour.core.language import msg, msgc, msgn
from parlour.core.options import Option
from parlour.core.text import brief, plain, whole_number
from parlour.evenglow.rules import notation
from parlour.evenglow.rules.edition import PLANTS, POTIONS, STANDARD, Edition, built_in
from parlour.evenglow.rules.garden import PLANT_NAMES, Garden
from parlour.evenglow.rules.player import POTION_NAMES, Player
from parlour.evenglow.rules.position import NO_POTIONS, UNSEEN, Phase, Position, Setup

PLAYERS = Option("Players", range(1, 5), "2")
VARIANT = Option(
    "Variant",
    {"standard": msgc("the game’s variant", "Standard"), "family": msg("Family: no potions")},
    "standard",
    msgc("which variant is played", "Game"),
    True,
)
_RIVALS = {
    "1": msgc("a solo rival", "Gentle"),
    "2": msgc("a solo rival", "Keen"),
    "3": msgc("a solo rival", "Fierce"),
}
RIVAL = Option("Rival", _RIVALS, "1", msg("Rival"), True, 1)
SUPPLY = Option("Supply", range(8, 100), "36", msg("Tiles of each plant"), stand_in=True)
POTION_STOCK = Option(
    "Potions",
    range(100),
    "6",
    msg("Potions of each kind"),
    stand_in=True,
    unless=("Variant", "family"),
)
OPTIONS = (VARIANT, RIVAL, SUPPLY, POTION_STOCK)

GARDEN_TAGS = ("Moon", "Sun")
SEAT_TAGS = {f"{kind}{seat}": seat for seat in range(1, 5) for kind in (*GARDEN_TAGS, "Held")}
POSITION_TAGS = (*SEAT_TAGS, "Active", "Discards", "RivalScore")
EDITION_TAGS = ("Edition", "Components")
RULE_TAGS = (
    *(*EDITION_TAGS, "Players", "Deck", "SeedCard"),
    *(option.tag for option in OPTIONS),
    *POSITION_TAGS,
)

_described = lru_cache(maxsize=8)(Edition.from_components)


def read_edition(tags: Mapping[str, str]) -> Edition:
    if "Components" in tags:
        with about_tag("Components"):
            return _described(tags.get("Edition", "custom"), tags["Components"])
    return built_in(plain(tags.get("Edition", STANDARD)).strip().lower())


def edition_tags(edition: Edition) -> dict[str, str]:
    carried = {} if edition.is_built_in else {"Components": edition.components()}
    return {"Edition": edition.name, **carried}


def options_under(tags: Mapping[str, str]) -> tuple[Option, ...]:
    edition = read_edition(tags)
    boards = [str(number) for number in range(1, len(edition.rivals) + 1)]
    return (
        VARIANT,
        RIVAL._replace(values={n: _RIVALS.get(n, n) for n in boards}),
        SUPPLY._replace(default=str(edition.supply)),
        POTION_STOCK._replace(default=str(edition.stock)),
    )


def house_values(tags: Mapping[str, str]) -> dict[str, str]:
    """The standard components have the standard name, and no others do."""
    edition = read_edition(tags)
    if (renamed := replace(edition, name=STANDARD)).is_built_in:
        edition = renamed
    elif edition.name == STANDARD:
        edition = replace(edition, name="custom")
    return edition_tags(edition) | {option.tag: option.read(tags) for option in options_under(tags)}


def deal(tags: Mapping[str, str], random: Random) -> dict[str, str]:
    """Shuffle and draw a seed card, unless the tags already settle them or give a position."""
    if any(tag in tags for tag in POSITION_TAGS):
        return dict(tags)
    edition = read_edition(tags)
    cards = range(1, len(edition.cards) + 1)
    deck = random.sample(cards, edition.in_play[PLAYERS.number(tags) - 1])
    seed_card = random.randint(1, len(edition.seeds))
    return {"Deck": " ".join(map(str, deck)), "SeedCard": str(seed_card), **tags}


def fill_unseen(position: Position, random: Random) -> Position:
    known = {*position.deck, *position.setup.discards}
    possible = [card for card in range(1, len(position.edition.cards) + 1) if card not in known]
    drawn = iter(random.sample(possible, position.deck.count(UNSEEN)))
    return position._replace(deck=tuple(card or next(drawn) for card in position.deck))


def with_deck(tags: Mapping[str, str], dealt: Position) -> dict[str, str]:
    return {**tags, "Deck": _numbers(dealt.deck)} if "Deck" in tags else dict(tags)


def daily(day: str) -> dict[str, str]:
    """A day's deal, which must never change: cards lie in the order of their SHA-256 hashes."""
    import hashlib

    def shuffled(kind: str, count: int) -> list[int]:
        def digest(number: int) -> bytes:
            return hashlib.sha256(f"parlour-1 {day} {kind} {number}".encode()).digest()

        return sorted(range(1, count + 1), key=digest)

    deal = {"Deck": _numbers(tuple(shuffled("card", 21))), "SeedCard": str(shuffled("seed", 4)[0])}
    return {"Edition": "parlour-1", "Players": "1", "Rival": "1", **deal}


def read_tags(tags: Mapping[str, str]) -> Position:
    edition = read_edition(tags)
    setup = Setup(
        edition,
        family=VARIANT.read(tags) == "family",
        rival=Option("Rival", range(1, len(edition.rivals) + 1), "1").number(tags),
        supply=SUPPLY._replace(default=str(edition.supply)).number(tags),
        potions=POTION_STOCK._replace(default=str(edition.stock)).number(tags),
        seed_card=None,
    )
    if any(tag in tags for tag in POSITION_TAGS):
        return _from_position(setup, tags)
    for tag in ("Deck", "SeedCard"):
        if tag not in tags:
            raise BadOption(
                msg("{tag} is missing: an Evenglow record must give its deal", tag=tag), tag
            )
    seats, deck = PLAYERS.number(tags), _cards(edition, tags, "Deck")
    if len(deck) < seats:
        raise BadOption(
            # Translators: Deck is a tag's name, and stays as it is.
            msgn(
                "Deck needs at least one card for each of the {n} seats",
                "Deck needs at least one card for each of the {n} seats",
                seats,
            ),
            "Deck",
        )
    seed_card = Option("SeedCard", range(1, len(edition.seeds) + 1), "").number(tags)
    return _table(setup._replace(seed_card=seed_card), (Player.new(edition),) * seats, deck, "seed")


def write_tags(start: Position) -> dict[str, str]:
    """Every rule tag of a game whose first position is `start`."""
    return _option_tags(start) | (
        {"Deck": _numbers(start.deck), "SeedCard": str(start.setup.seed_card)}
        if start.phase == "seed"
        else position_tags(start)
    )


def position_tags(position: Position) -> dict[str, str]:
    """The rule tags that start from `position`. Only the start of a turn keeps its cards."""
    tags = _option_tags(position)
    for seat, player in enumerate(position.players, 1):
        for kind, garden in zip(GARDEN_TAGS, player.gardens, strict=True):
            tags[f"{kind}{seat}"] = notation.write_garden(position.edition, garden)
        if any(player.earned):
            tags[f"Held{seat}"] = notation.write_potions(player)
    if position.rival_score:
        tags["RivalScore"] = str(position.rival_score)
    if position.phase == "draft":
        tags |= {"Active": str(position.active), "Deck": _numbers(position.deck[position.turn :])}
        if discards := (*position.setup.discards, *position.deck[: position.turn]):
            tags["Discards"] = _numbers(discards)
    return tags


def _option_tags(position: Position) -> dict[str, str]:
    setup = position.setup
    return {
        **edition_tags(setup.edition),
        "Players": str(position.seats),
        "Variant": "family" if setup.family else "standard",
        **({"Rival": str(setup.rival)} if position.seats == 1 else {}),
        "Supply": str(setup.supply),
        "Potions": str(setup.potions),
    }


def _numbers(cards: tuple[int, ...]) -> str:
    return " ".join("?" if card == UNSEEN else str(card) for card in cards)


def _cards(edition: Edition, tags: Mapping[str, str], tag: str) -> tuple[int, ...]:
    cards: list[int] = []
    for word in plain(tags.get(tag, "")).replace(",", " ").split():
        if word == "?" and tag == "Deck":
            cards.append(UNSEEN)
            continue
        card = whole_number(word)
        if not card or card > len(edition.cards):
            raise BadOption(
                msg(
                    '{tag} has "{text}": cards run from 1 to {last}',
                    tag=tag,
                    text=brief(word),
                    last=len(edition.cards),
                ),
                tag,
            )
        if card in cards:
            raise BadOption(msg("{tag} has card {card} twice", tag=tag, card=card), tag)
        cards.append(card)
    if len(cards) > len(edition.cards):
        raise BadOption(
            msgn(
                "{tag} has more than the {n} card that there is",
                "{tag} has more than the {n} cards that there are",
                len(edition.cards),
                tag=tag,
            ),
            tag,
        )
    return tuple(cards)


def _from_position(setup: Setup, tags: Mapping[str, str]) -> Position:
    edition = setup.edition
    last, tag = max(
        ((seat, tag) for tag, seat in SEAT_TAGS.items() if tag in tags), default=(1, "")
    )
    seats = PLAYERS._replace(default=str(last)).number(tags)
    if last > seats:
        raise BadOption(
            # Translators: Players is a tag's name, and stays as it is.
            msg(
                "{tag} is for seat {seat}, and Players is {seats}", tag=tag, seat=last, seats=seats
            ),
            tag,
        )
    deck, discards = _cards(edition, tags, "Deck"), _cards(edition, tags, "Discards")
    if twice := set(deck) & set(discards):
        raise BadOption(
            # Translators: Deck and Discards are tags' names, and stay as they are.
            msg("Discards has card {card}, which is also in the Deck", card=min(twice)),
            "Discards",
        )
    if len(deck) + len(discards) > len(edition.cards):
        raise BadOption(
            # Translators: Deck and Discards are tags' names, and stay as they are.
            msgn(
                "Deck and Discards have more than {n} card",
                "Deck and Discards have more than {n} cards",
                len(edition.cards),
            ),
            "Deck",
        )
    active = Option("Active", range(1, seats + 1), "1").number(tags) if deck else 1
    setup = setup._replace(first_active=active, discards=discards if deck else ())
    players = tuple(_player(setup, tags, seat, bool(deck)) for seat in range(1, seats + 1))
    rival_score = Option("RivalScore", range(10_000), "0").number(tags) if seats == 1 else 0
    return _table(setup, players, deck, "draft" if deck else "over")._replace(
        rival_score=rival_score
    )


def _player(setup: Setup, tags: Mapping[str, str], seat: int, in_play: bool) -> Player:
    gardens = []
    for tag in (f"{kind}{seat}" for kind in GARDEN_TAGS):
        garden = Garden.empty(setup.edition)
        with about_tag(tag):
            if tag in tags:
                garden = notation.read_garden(setup.edition, tags[tag])
            for space in sorted(garden.locked):
                tile = garden.tiles[space]
                if setup.family:
                    raise BadOption(msg("the family game has no locks"))
                if tile and tile.plant not in "NME":
                    raise BadOption(
                        msg(
                            "space {space} is locked, but its plant earns no potion",
                            space=space + 1,
                        )
                    )
        gardens.append(garden)
    for space, (moon, sun) in enumerate(zip(*(g.tiles for g in gardens), strict=True), 1):
        if in_play and (moon is None) != (sun is None):
            with about_tag(f"{GARDEN_TAGS[moon is not None]}{seat}"):
                raise BadOption(
                    msg(
                        "space {space} is empty but its twin is planted: "
                        "in play, tiles come in pairs",
                        space=space,
                    )
                )
    with about_tag(f"Held{seat}"):
        earned, used = notation.read_potions(tags.get(f"Held{seat}", ""))
        if setup.family and any(earned):
            raise BadOption(NO_POTIONS)
    return Player(tuple(gardens), earned, used)


def _table(
    setup: Setup, players: tuple[Player, ...], deck: tuple[int, ...], phase: Phase
) -> Position:
    """Seat the players, with their tiles and potions taken out of the supply."""
    planted = Counter(t.plant for p in players for g in p.gardens for t in g.tiles if t)
    for plant, tiles in planted.items():
        if tiles > setup.supply:
            raise BadOption(
                # Translators: Supply is a tag's name, and stays as it is.
                msgn(
                    "Supply is {supply}, and the gardens hold {n} {plant} tile",
                    "Supply is {supply}, and the gardens hold {n} {plant} tiles",
                    tiles,
                    supply=setup.supply,
                    plant=PLANT_NAMES[plant],
                ),
                "Supply",
            )
    held = [sum(player.earned[index] for player in players) for index in range(len(POTIONS))]
    for potion, bottles in zip(POTIONS, held, strict=True):
        if bottles > setup.potions:
            raise BadOption(
                # Translators: Potions is a tag's name, and stays as it is.
                msg(
                    "Potions is {stock}, and the players hold {held} of {potion}",
                    stock=setup.potions,
                    held=bottles,
                    potion=POTION_NAMES[potion],
                ),
                "Potions",
            )
    supply = tuple(setup.supply - planted[plant] for plant in PLANTS)
    stock = tuple(setup.potions - bottles for bottles in held)
    position = Position(setup, players, supply, stock, deck, phase, setup.first_active)
    return position._replace(exhausted=0 in supply)
