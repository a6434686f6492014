"""A garden small enough for a plaque, in a dozen paths however full it is."""

from functools import lru_cache

from markupsafe import Markup

from parlour.drawing.shapes import points, polar
from parlour.evenglow.rules.edition import PLANTS, Edition
from parlour.evenglow.rules.garden import Garden, Tile
from parlour.evenglow.view.drawing import GROUNDS, LIGHTS, bed
from parlour.evenglow.view.spaces import ACROSS, geometry

_EMBLEMS = {
    "V": ("#c9e87a", "h.1"),
    "L": ("#c9e87a", "m0-15l10 15-10 15-10-15z"),
    "H": ("#fbf0c4", "m-21 0a21 21 0 1 0 42 0a21 21 0 1 0-42 0"),
    "N": ("#fff7e4", "m-23 20v-18a23 23 0 0 1 46 0v18m-23 0v-18"),
    "M": ("#f6d9a6", "v-26m0 26l-18 26m18-26l18 26m-39-34h42"),
    "E": ("#34163f", "m-16-12h6v4h-6zm26 0h6v4h-6zm-13 24h6v4h-6z"),
}
"""The ink and the stroke, from a tile's centre, by which each plant is known without its art."""


@lru_cache(maxsize=32)
def miniature(
    edition: Edition, light: int, plot: Garden, fresh: frozenset[int], animation: str, notes: Markup
) -> Markup:
    """The `fresh` spaces are outlined. An `animation` names the showing in which they spring up."""
    # Written out, since htpy is too slow for this within a tap.
    width, height = geometry(edition).size
    paths = [_beds(edition, light)]
    for plant in PLANTS:
        held = [(n, tile) for n, tile in enumerate(plot.tiles) if tile and tile.plant == plant]
        grounds = "".join(bed(edition, space) for space, _ in held)
        emblems = "".join(_emblem(edition, *each) for each in held)
        paths.append(f'<path d="{grounds}" fill="{GROUNDS[plant]}"></path>')
        paths.append(f'<path d="{emblems}" stroke="{_EMBLEMS[plant][0]}"></path>')
    if fresh:
        outlines = "".join(bed(edition, space) for space in sorted(fresh))
        springs = f' class="landing" id="fresh-{animation}-{light}"' * bool(animation)
        paths.append(f'<path{springs} d="{outlines}" stroke="#fff"></path>')
    return Markup(
        f'<svg class="miniature sky-{light}" viewBox="0 0 {width} {height}" aria-hidden="true">'
        f'<g class="plants">{"".join(paths)}</g>{notes}</svg>'
    )


@lru_cache(maxsize=8)
def _beds(edition: Edition, light: int) -> str:
    beds = "".join(bed(edition, space) for space in range(edition.size))
    return f'<path d="{beds}" fill="{LIGHTS[light].edge}" fill-opacity="0.4"></path>'


@lru_cache(maxsize=512)
def _emblem(edition: Edition, space: int, tile: Tile) -> str:
    centre = "M" + points([geometry(edition).centres[space]])
    stems = (polar(ACROSS / 2 - 6, 60 * edge) for edge in edition.stems[tile.plant][tile.turn])
    return centre + _EMBLEMS[tile.plant][1] + "".join(f"{centre}l{points([s])}" for s in stems)
