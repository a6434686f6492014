"""Games over a network that loses, repeats, delays and reorders: a thousand, with `-m slow`."""

import random
from collections import Counter
from itertools import islice

import pytest

import parlour
from parlour.app.distant import seat_keeping
from parlour.app.distant.messages import Message
from parlour.app.distant.shared_log import SharedLog
from parlour.core.parts import take_back_point

GAMES = 100
BATCHES = [0, *(pytest.param(batch, marks=pytest.mark.slow) for batch in range(1, 10))]


class Network:
    def __init__(self, seed, seen):
        self.chance = chance = random.Random(seed)
        self.seen, self.in_flight, self.forgotten = seen, [], False
        if seed % 2:
            self.start = parlour.new("evl", target=1)
        else:
            players = chance.randint(2, 4)
            deck = " ".join(map(str, chance.sample(range(1, 22), players)))
            self.start = parlour.new("evenglow", players=players, deck=deck, seed=seed, supply=8)
        others = [chance.choice(("friend", "friend", "bot1")) for _ in self.start.seats[2:]]
        self.seats = chance.sample(["human", "friend", *others], len(self.start.seats))
        guests = [f"guest{n}" for n in range(self.seats.count("friend") + chance.randint(0, 1))]
        second_devices = chance.sample(["host", *guests], chance.randint(0, 1))
        self.devices = [self.table(key) for key in ("host", *guests, *second_devices)]

    def table(self, key):
        return SharedLog("id", self.start, self.seats, "host", key)

    def send(self, table):
        """All that it knows, as to a relay that has forgotten. Each may be lost on the way."""
        attend(table)
        for message in known(table):
            for other in range(len(self.devices)):
                if self.chance.random() < (0.7 if message.author == table.me else 0.1):
                    self.in_flight.append((other, message))

    def deliver(self):
        self.chance.shuffle(self.in_flight)
        arriving, self.in_flight = self.in_flight[2:], self.in_flight[:2]
        for number, table in enumerate(self.devices):
            table.receive([message for to, message in arriving if to == number])

    def reload(self, number):
        old = self.devices[number]
        self.devices[number] = self.table(old.me)
        self.devices[number].receive(Message.read(m.author, m.text()) for m in known(old))
        assert self.devices[number].current.state.id == old.current.state.id

    def forget(self, number):
        """Once in a game, a browser loses its seat and asks for it from a new key."""
        old = self.devices[number]
        if old.confirmed and not self.forgotten and "" not in old.roster.holders:
            self.settle()
            self.forgotten, self.devices[number] = True, self.table("new")
            self.devices[number].receive(known(old))
            seat_keeping.ask(self.devices[number], old.own_players[0])
            self.seen["creator lost" if old.me == "host" else "guest lost"] += 1

    def act(self, table):
        chance, current = self.chance, table.current
        if not (table.own_players and current.state.to_move):
            return
        if table.waiting(table.seats[0]) and chance.random() < 0.3:
            table.withdraw(table.seats[0])
            self.seen["withdrawn"] += not table.waiting(table.seats[0])
        if (offer := table.offer()) and table.seats[0] not in offer.accepted:
            table.answer(chance.random() < 0.6)
        elif not offer and chance.random() < 0.04:
            seat = table.seats[0]
            table.propose(f"back{seat}" if take_back_point(current.state.node, [seat]) else "draw")
        elif chance.random() < 0.01:
            table.resign(table.seats[0])
        else:
            bots = (
                [current.state.to_move]
                if table.level(current.player_at(current.state.to_move))
                else []
            )
            for seat in (*bots, *table.seats):
                if (position := table.position_for(seat)) and not table.waiting(seat):
                    self.seen["early"] += seat != current.state.to_move
                    table.play(seat, part(position, chance))
                    break

    def settle(self):
        """The network heals."""
        for _ in range(4):
            everything = [message for table in self.devices for message in known(table)]
            for table in self.devices:
                table.receive(everything)
                attend(table)

    def rematch(self):
        """All ask at once, each with a deal of its own."""
        seated = [table for table in self.devices if table.own_players]
        for table in seated:
            table.propose("again", "2026-01-01", self.chance.getrandbits(32))
        self.settle()
        assert {table.current.number for table in self.devices} == {1}

    def play(self):
        while True:
            for _ in range(12):
                number = self.chance.randrange(len(self.devices))
                if self.chance.random() < 0.02:
                    self.reload(number)
                if self.chance.random() < 0.01:
                    self.forget(number)
                self.act(self.devices[number])
                self.send(self.devices[number])
                self.deliver()
            if any(table.current.state.to_move is None for table in self.devices):
                self.settle()
                if self.devices[0].current.state.to_move is None:
                    return


def attend(table):
    """What a device does unasked. Its bots accept every offer but a draw."""
    seat_keeping.keep_seats(table, listened=True)
    if request := seat_keeping.to_decide(table):
        seat_keeping.decide(table, request, granted=True)
    if table.own_players and (offer := table.offer()):
        bots = {table.current.seat_of(n) for n in range(len(table.holders)) if table.level(n)}
        if bots := sorted(bots - offer.accepted):
            table.answer(offer.kind != "draw", bots)


def known(table):
    return [message for rivals in table.messages.values() for message in rivals]


def part(position, chance):
    moves = []
    while not moves or position.mid_part:
        moves.append(chance.choice([*islice(position.legal_moves(), 60)]))
        position = position.play(moves[-1])
    return moves


@pytest.mark.parametrize("batch", BATCHES)
def test_all_devices_end_with_the_same_record(batch):
    seen = Counter()
    for seed in range(batch * GAMES, (batch + 1) * GAMES):
        network = Network(seed, seen)
        network.play()
        if seed % 7 == 0:
            network.rematch()
            network.play()
        records = {table.match().record() for table in network.devices}
        assert len(records) == 1, seed
        assert parlour.load(records.pop()).to_move is None
        assert len({tuple(table.holders) for table in network.devices}) == 1, seed
        assert not network.forgotten or "new" in network.devices[0].holders, seed
        state = network.devices[0].current.state
        seen["lost"] += any(table.lost for table in network.devices)
        seen["taken back"] += state.take_backs
        seen[state.ending.partition(" ")[0] or "played out"] += 1
    kinds = ("early", "withdrawn", "lost", "taken back", "resign", "played out")
    assert all(seen[kind] for kind in (*kinds, "creator lost", "guest lost")), seen
