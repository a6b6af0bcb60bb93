import re
from pathlib import Path

from gridwise.core import limits


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = set(re.findall(r"\d(?:[\d,^]*\d)?(?: MiB)?", page))
    on_input = Path(limits.__file__).read_text(encoding="utf-8").split("\n# ")[1]
    for name in re.findall(r"(?m)^MAX_\w+", on_input):
        value = getattr(limits, name)
        plain = f"{value:,}" if value < 10**12 else f"10^{len(str(value)) - 1}"
        assert (f"{value >> 20} MiB" if name.endswith("BYTES") else plain) in stated, name
