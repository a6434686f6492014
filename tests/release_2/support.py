"""These tests know the app only by what a person sees, what is stored and what is sent."""

import datetime
import time

import parlour

NOW = time.mktime((2026, 12, 29, 12, 0, 0, 0, 0, -1))


def stop_the_calendar(monkeypatch):
    """At the day on which the fixtures were made."""

    class Date(datetime.date):
        @classmethod
        def today(cls):
            return cls.fromtimestamp(NOW)

    strftime = time.strftime
    monkeypatch.setattr(datetime, "date", Date)
    monkeypatch.setattr(time, "time", lambda: NOW)
    monkeypatch.setattr(time, "strftime", lambda f, at=None: strftime(f, at or time.localtime(NOW)))


def check_holds(match, record):
    """It has the record's lines, notes, ending and tags. It may have more tags."""
    old = parlour.load(record)
    tags, old_tags = (m.rule_tags | m.tags for m in (match, old))
    assert {name: tags.get(name) for name in old_tags} == old_tags
    assert _play(match) == _play(old)


def _play(match):
    nodes = [(n.ply, str(n.move), n.note[:4]) for n in match.tree.root.walk()]
    return match.game.key, nodes, match.resigned, match.draw_agreed


def field(tab, label):
    """The name of the field whose label starts so."""
    [found] = (e for e in tab.all("label") if e.get_text().strip().startswith(label))
    return found.select_one("[data-field]")["data-field"]


def pressed(tab):
    return set(tab.texts("[aria-pressed=true]"))


def send(tab, message):
    """As the page around an embed would."""
    tab.window.receive(message)
    tab.wait()
