"""How a figure says which language it is in. With none given, it says nothing."""

from markupsafe import escape

from parlour.core.language import tag
from parlour.drawing.diagram import Diagram


def in_language(picture: Diagram, code: str) -> Diagram:
    """For an SVG that is a file of its own."""
    root = f'<svg lang="{escape(tag(code))}" ' if code else "<svg "
    return picture._replace(svg=picture.svg.replace("<svg ", root, 1))
