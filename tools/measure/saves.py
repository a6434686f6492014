"""What a long list of saved games costs, beside a list of one page."""

from statistics import median

from e2e.support import python, ready
from tools.measure.busy_year import Memory, write_a_year
from tools.measure.lab import Lab, table
from tools.measure.play import GAMES, random_game

COUNTS = (12, 500)
SCREENS = {"My games": "page=games", "Home": "theme=light"}

SAVE = """
    import parlour
    from parlour.app.storage import library, store
    from parlour.browser import device

    shelf = library.Library(store.Store(device.LocalStorage.open()))
    matches = [*map(parlour.load, {records!r})]
    for number in range({count}):
        library.stamp(match := matches[number % len(matches)])
        shelf.add("game", match)
"""

TIME_OPENING = """async hash => {
    const drawn = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const go = to => new Promise(done => { onhashchange = done; location.hash = to }).then(drawn);
    await go("page=settings");
    const start = performance.now();
    await go(hash);
    return performance.now() - start;
}"""


NEXT_DAY = """for (const key of Object.keys(localStorage))
    if (/^parlour:summary:(today|puzzle|mistakes):/.test(key)) localStorage.removeItem(key)"""

TIME_IMPORT = """
    import io, time, zipfile
    from parlour.app.storage import importer, library, store

    class Roomy(dict):
        spare = None

        def set(self, key, text):
            self[key] = text
            return True

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for number in range({count}):
            archive.writestr(f"{{number}}.txt", f'[Id "{{number}}"]' + {record!r})
    began = time.monotonic()
    run = importer.Importer(library.Library(store.Store(Roomy())))
    run.add_file("many.zip", file.getvalue())
    while run.step():
        pass
    [run.done, time.monotonic() - began]
"""


def importing(lab: Lab) -> str:
    """In the page's own Python, on a store with no quota."""
    record, counts = random_game(0, "evl").at(50).record(), (50, 500) if lab.quick else (500, 5000)
    with lab.app() as page:
        runs = [python(page, TIME_IMPORT.format(count=count, record=record)) for count in counts]
    rows = ([f"{added:,}", f"{took:.1f} s ({took / runs[0][1]:.1f})"] for added, took in runs)
    return table(["Games of 50 moves imported", "Time (ratio)"], rows)


def journal(lab: Lab) -> str:
    """At midnight what is kept of the streaks and mistakes runs out."""
    write_a_year(year := Memory())
    rows = []
    for name, store in (("none", {}), (f"a busy year, {year.fullness():.1%} of the store", year)):
        with lab.app() as page:
            page.evaluate("store => Object.assign(localStorage, store)", store)
            page.evaluate(TIME_OPENING, SCREENS["Home"])
            first, again = [], []
            for _ in range(9):
                again.append(page.evaluate(TIME_OPENING, SCREENS["Home"]))
                page.evaluate(NEXT_DAY)
                page.reload()
                ready(page)
                first.append(page.evaluate("performance.now()"))
            rows.append([name, f"{median(again):.0f} ms", f"{median(first):.0f} ms"])
    return table(["Home, with a journal of", "Opening", "The first start of a day"], rows)


def measure(lab: Lab) -> str:
    records = [random_game(n, **options).record() for n in range(4) for options in GAMES.values()]
    cells: dict[str, list[str]] = {name: [] for name in SCREENS}
    for count in COUNTS:
        with lab.app() as page:
            python(page, SAVE.format(records=records, count=count))
            for name, fragment in SCREENS.items():
                first, *later = (page.evaluate(TIME_OPENING, fragment) for _ in range(6))
                cells[name].append(f"{first:.0f} ms ({median(later):.0f})")
    head = ["Opening: first time (again)", *(f"{count} games" for count in COUNTS)]
    return table(head, ([name, *row] for name, row in cells.items()))
