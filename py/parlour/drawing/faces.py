"""A face for each level of bot, one to a line of faces.svg: chick, rabbit, bear, fox, cat, owl."""

from markupsafe import Markup

from parlour.core import resources

_FACES = resources.read_text(__package__, "faces.svg").splitlines()


def face(level: float) -> Markup:
    """Nothing, for a person. A half level has the face of the one below."""
    shapes = _FACES[int(level) - 1]
    art = f'<svg class="face" viewBox="0 0 48 48" aria-hidden="true">{shapes}</svg>'
    return Markup(art if level else "")
