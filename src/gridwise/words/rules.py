"""The ways in which words may run through a grid."""

from typing import Literal, TypeAlias

Rules: TypeAlias = Literal["paths", "diagonal", "lines", "boggle"]

RULE_NAMES: dict[Rules, str] = {
    "paths": "along paths of side-by-side cells",
    "diagonal": "along paths with diagonal steps",
    "lines": "in straight lines",
    "boggle": "by Boggle's rules",
}
