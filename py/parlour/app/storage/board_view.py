"""How the analysis board was left. It is kept beside the record, under release 1's names."""

from dataclasses import asdict, dataclass, field
from typing import Self

from parlour.app.storage.store import typed


@dataclass
class BoardView:
    ply: int = 0
    then: str = ""
    panel: str = "publish"
    pasted: str = ""
    editing: bool = False
    edits: list[str] = field(default_factory=list)
    """The taps made in the position editor. Replaying them restores even an impossible position."""
    kind: str = "diagram"
    theme: str = "auto"
    size: str = "640"
    detail: str = ""
    goal: str = ""
    opponent: str = "bot2"
    stretch: str = ""
    """How many parts a replay shows, if not all."""
    teaching: bool = False
    """The Write panel is set out for a lesson."""
    first: str = ""
    last: str = ""
    """After how many moves a lesson starts and ends, if it is not the whole main line."""
    reader: str = ""

    @classmethod
    def read(cls, stored: object) -> Self:
        return cls(**typed(stored if isinstance(stored, dict) else {}, asdict(cls())))
