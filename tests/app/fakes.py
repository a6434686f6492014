"""A browser for plain pytest: tabs that share a disk, on a clock that never really waits."""

import asyncio
import json
import selectors

from selectolax.lexbor import LexborHTMLParser

from parlour.app.embed import EmbeddedWindow
from parlour.app.platform import File, Platform, WorkerFailed
from parlour.app.storage.store import PREFIX
from parlour.app.window import Window
from parlour.coach import jobs
from parlour.records.links import fragment
from tests import pseudo
from tests.app.fake_relays import FakeRelays, network

BASE_URL = "https://example.org/parlour/"
THINKING = 0.2
"""Seconds that every job takes."""


class Clock(asyncio.SelectorEventLoop):
    """An event loop that skips to its next timer."""

    def __init__(clock):
        class Skipping(selectors.DefaultSelector):
            def select(self, timeout=None):
                clock.now += timeout or 0
                return []

        clock.now = 0.0
        super().__init__(Skipping())

    def time(self):
        return self.now


class Disk(dict):
    """Local storage, with a quota in characters."""

    quota = spare = None

    def fullness(self):
        return self.used / (self.quota or 5 * 2**20)

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.items())

    def records(self, kind="game"):
        return [text for key, text in self.items() if key.startswith(f"{PREFIX}{kind}:")]

    def fill(self):
        self.quota = self.used

    def set(self, key, text):
        growth = len(text) - len(self[key]) if key in self else len(key) + len(text)
        if self.quota is not None and growth > 0 and self.used + growth > self.quota:
            return False
        self[key] = text
        return True

    def remove(self, key):
        self.pop(key, None)


class Browser:
    def __init__(self):
        self.disk, self.clock, self.tabs, self.errors = Disk(), Clock(), [], []
        self.clock.set_exception_handler(lambda _, context: self.errors.append(context))
        self.relays, self.site_rules = network(), {}
        asyncio.set_event_loop(self.clock)

    def open(self, address=None, /, disk=None, **keys):
        """With a `disk` of its own, the tab is on another device."""
        address = address.removeprefix(BASE_URL) if address else fragment(**keys)
        self.tabs.append(tab := Tab(self, address, self.disk if disk is None else disk))
        return tab

    def wait(self, seconds=3):
        """Let time pass, and let each tab hear what the others have stored."""
        for _ in range(2):
            for tab in self.tabs:
                tab.hear()
            self.clock.run_until_complete(asyncio.sleep(seconds / 2))
        if self.errors:
            raise self.errors[0].get("exception") or AssertionError(self.errors[0])

    def close(self):
        for tab in self.tabs:
            tab.stop()
        self.wait(0)
        self.clock.close()
        asyncio.set_event_loop(None)


class TabDisk:
    """One tab's way to the disk. The other tabs are told of each change."""

    def __init__(self, tab):
        self.tab, self.disk = tab, tab.disk
        self.keys, self.get = self.disk.keys, self.disk.get
        self.fullness, self.spare = self.disk.fullness, tab.spare

    def set(self, key, text):
        before, fits = self.get(key), self.disk.set(key, text)
        self._tell(key, before)
        return fits

    def remove(self, key):
        before = self.get(key)
        self.disk.remove(key)
        self._tell(key, before)

    def _tell(self, key, before):
        for other in self.tab.browser.tabs:
            if other is not self.tab and other.disk is self.disk and self.get(key) != before:
                other.unheard.append(key)


class FakePlatform:
    """Every part of a `Platform`. It notes what it is asked to do."""

    def __init__(self, address):
        self.history, self.navigated = [address], False
        self.html, self.title, self.theme, self.toasted, self.clipboard = "", "", "", "", ""
        self.said, self.posted, self.downloads, self.asked = [], [], {}, []
        self.offline, self.persist_requests = "ready", 0
        self.lang, self.preferred, self.unfetched = "en", ["en-GB"], set()
        self.broken = False
        """The worker fails every job, and no catalogue arrives."""

    def address(self):
        return self.history[-1]

    def has_all_code(self):
        return True

    async def all_code(self):
        pass

    def languages(self):
        return {"en": "English", "de": "Deutsch", "es": "Español", pseudo.CODE: "Éññ"}

    def preferred_languages(self):
        return self.preferred

    def parts_arrived(self, code):
        return len(self.catalogue_parts(code))

    def catalogue_parts(self, code):
        return [] if code in self.unfetched else [pseudo.compiled(code)]

    async def fetch_catalogue(self, code):
        await asyncio.sleep(THINKING)
        self.unfetched -= set() if self.broken else {code}
        return not self.broken

    def set_language(self, code):
        self.lang = code

    def go(self, fragment):
        self.history.append(fragment)
        self.navigated = True

    def replace_address(self, fragment):
        self.history[-1] = fragment

    def draw(self, view, dialog, fields):
        self.html = str(view) + (f"<dialog>{dialog}</dialog>" if dialog else "")

    async def next_frame(self):
        pass

    def set_title(self, title):
        self.title = title

    def set_style(self, theme, moving):
        self.theme = theme

    def toast(self, text):
        self.toasted = text

    def announce(self, text):
        self.said.append(text)

    def post(self, message):
        self.posted.append(json.loads(json.dumps(message)))

    async def copy(self, text):
        self.clipboard = text
        return True

    async def download_png(self, name, svg, width, height):
        self.download(name, svg)

    def download(self, name, content, media_type=""):
        self.downloads[name] = content

    async def ask(self, job, report=None):
        """The real job, but by a weak bot: strength is tested elsewhere."""
        self.asked.append(job)
        await asyncio.sleep(THINKING)
        if self.broken:
            raise WorkerFailed("The bot stopped answering.")
        weaker = {"level": min(job["level"], 2)} if "level" in job else {}
        weaker |= {"effort": 0} if "effort" in job else {}
        work = jobs.run(job | weaker)
        while True:
            try:
                news = json.loads(json.dumps(next(work)))
            except StopIteration as stop:
                return json.loads(json.dumps(stop.value))
            report(news)
            if isinstance(news, dict):
                await asyncio.sleep(THINKING)

    def status(self):
        return self.offline

    def ask_to_persist(self):
        self.persist_requests += 1

    def nothing(self, *_):
        return False

    start_at_top = reveal = reveal_board = show_progress = chime = warm = nothing
    can_share = prefers_dark = prefers_stillness = nothing


class Element:
    """What a tab has drawn. An attribute without a value reads as "", as in a browser."""

    def __init__(self, node):
        self._node = node

    def __getitem__(self, name):
        return self._node.attributes[name] or ""

    def __eq__(self, other):
        return isinstance(other, Element) and str(self) == str(other)

    def __repr__(self):
        return self._node.html

    def has_attr(self, name):
        return name in self._node.attributes

    def get(self, name, default=None):
        return self[name] if self.has_attr(name) else default

    def get_text(self):
        return self._node.text()

    text = property(get_text)

    def select(self, selector):
        # Lexbor offers this element too, and each once for every selector of a list that it fits.
        nodes = {node.mem_id: node for node in self._node.css(selector)}
        return [Element(node) for key, node in nodes.items() if key != self._node.mem_id]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    def __getattr__(self, tag):
        """`element.b` is the first <b> inside it."""
        if (found := self.select_one(tag)) is None:
            raise AttributeError(tag)
        return found


class Tab:
    """It does only what a person could: whatever it presses must be drawn, and enabled."""

    def __init__(self, browser, address, disk):
        self.browser, self.platform, self.disk = browser, FakePlatform(address), disk
        self.spare = Disk()
        """Its session storage, which outlasts a reload."""
        self.post = FakeRelays(browser.relays)
        self.load()

    def load(self):
        embedded, fake = "embed=" in self.platform.address(), self.platform
        self.unheard = []
        site = BASE_URL, embedded, self.browser.site_rules
        platform = Platform(fake, fake, fake, fake, self.post, fake, TabDisk(self), *site)
        self.window = (EmbeddedWindow if embedded else Window)(platform)
        self.window.route()
        self._parsed = "", None

    def stop(self):
        for place in list(self.window.app.remote_games.values()):
            place.stop()
        self.window.app.redraw()
        self.window.app.tasks.cancel_all()
        self.window.app.lasting_tasks.cancel_all()

    def reload(self):
        self.stop()
        history, self.platform = self.platform.history, FakePlatform("")
        self.platform.history = history
        self.load()

    def hear(self):
        while self.unheard:
            self.window.stored_elsewhere(self.unheard.pop(0).removeprefix(PREFIX))

    def wait(self, seconds=3):
        self.browser.wait(seconds)
        self._follow()

    def go(self, address=None, /, **keys):
        self.platform.go(address.removeprefix(BASE_URL) if address else fragment(**keys))
        self._follow()

    def back(self):
        self.platform.history.pop()
        self.window.route()

    def _follow(self):
        if self.platform.navigated:
            self.platform.navigated = False
            self.window.route()

    # Looking

    def all(self, selector):
        if self._parsed[0] != self.platform.html:
            self._parsed = self.platform.html, Element(LexborHTMLParser(self.platform.html).root)
        return self._parsed[1].select(selector)

    def texts(self, selector):
        return [" ".join(element.get_text().split()) for element in self.all(selector)]

    def text(self, selector="main"):
        return " ".join(self.texts(selector))

    @property
    def status(self):
        return self.text("#status p")

    @property
    def played(self):
        return int(self.all("[data-played]")[0]["data-played"])

    @property
    def match(self):
        return self.window.screen.match

    @property
    def warned(self):
        return "Not saving" in self.platform.html

    def controls(self, name):
        """The enabled buttons and links of this name. A dialog hides all others."""
        scope = "dialog " if self.all("dialog") else ""
        return [
            element
            for element in self.all(f"{scope}button, {scope}a")
            if name in (element.get("aria-label"), " ".join(element.get_text().split()))
            and element.get("aria-disabled") != "true"
        ]

    def value(self, field):
        assert self.all(f'[data-field="{field}"]'), f"there is no field {field}"
        return self.window.screen.fields.get(field, "")

    # Doing

    def press(self, *names):
        for name in names:
            assert self.controls(name), f"nothing called {name} in: {self.text('dialog, main')}"
            self.click(self.controls(name)[0])

    def click(self, element):
        if element.has_attr("href"):
            self.platform.go(element["href"])
        elif element.has_attr("data-tap"):
            self.window.tap(element["data-tap"])
        else:
            self.window.do(element["data-do"])
        self._follow()

    def tap(self, *targets):
        for target in targets:
            assert f'data-tap="{target}"' in self.platform.html, f"{target} is not drawn"
            self.window.tap(target)

    def fill(self, field, text):
        self.value(field)
        self.window.typed(field, text)

    def type(self, *moves):
        for move in moves:
            self.fill("move", move)
            self.window.do("type")

    def drop(self, name, data):
        async def read():
            return data

        self.window.screen.received([File(name, len(data), read)], "")
