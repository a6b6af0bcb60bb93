"""What each result's `to_dict` returns. The web API's schema is made from these types."""

from typing import NotRequired

from typing_extensions import TypedDict

from gridwise.core.types import JsonCell


class ProofStepJson(TypedDict):
    rule: str
    text: str
    numbers: list[JsonCell]
    safe: list[JsonCell]
    mines: list[JsonCell]
    among: list[JsonCell]
    amount: int | None
    uses_total: bool
    depth: int
    pattern: str | None


class StageJson(TypedDict):
    text: str
    numbers: list[JsonCell]
    mines: list[JsonCell]
    cell: JsonCell | None


class HintJson(TypedDict):
    cell: JsonCell
    risk: float
    reason: str
    kind: str
    numbers: list[JsonCell]
    mines: list[JsonCell]
    flagged: bool
    exact: bool
    steps: list[ProofStepJson]
    stages: list[StageJson]


class ExplanationJson(TypedDict):
    cell: JsonCell
    verdict: str
    risk: float | None
    reason: str
    steps: list[ProofStepJson]
    numbers: list[JsonCell]
    mines: list[JsonCell]
    examples: list[list[JsonCell]]
    exact: bool


class AnalysisJson(TypedDict):
    probabilities: list[list[float]] | None
    safe: list[JsonCell]
    mines: list[JsonCell]
    wrong_flags: list[JsonCell]
    hint: HintJson | None
    position: list[str]
    count: int | None
    usual_count: int | None
    explanation: NotRequired[ExplanationJson]


class MoveJson(TypedDict):
    action: str
    cell: JsonCell


class JudgementJson(TypedDict):
    move: MoveJson
    kind: str
    risk: float
    better: JsonCell | None
    reason: str
    better_risk: float | None
    removes_flag: bool
    flags: list[JsonCell]
    misled: bool
    numbers: list[JsonCell]
    mines: list[JsonCell]
    is_mistake: bool


class ReviewJson(TypedDict):
    state: str
    first_mistake: int | None
    survival: float
    three_bv: int
    solved_three_bv: int
    seconds: float | None
    three_bv_per_second: float | None
    clicks: int
    efficiency: float | None
    moves: list[JudgementJson]
