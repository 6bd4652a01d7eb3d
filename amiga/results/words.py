"""The verdicts that there are."""

from typing import Literal

Word = Literal["ran", "blank", "stuck", "crashed", "unsupported", "unusable"]

BY_REASON: dict[str, Word] = {
    "crash": "crashed",
    "unsupported": "unsupported",
    "no-disk": "unusable",
    "unusable": "unusable",
}
"""The stops that speak for themselves."""
