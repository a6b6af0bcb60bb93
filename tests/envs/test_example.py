import subprocess
import sys
from pathlib import Path


def test_the_example_learns():
    code = "import train; print(*train.compare(steps=200, games=100, rows=5, cols=5, mines=3))"
    examples = Path(__file__).parents[2] / "examples"
    # In a process of its own, since it limits NumPy's threads before importing it.
    output = subprocess.check_output(
        [sys.executable, "-B", "-c", f"import sys; sys.path.append(sys.argv[1]); {code}", examples]
    )
    random, trained = map(float, output.split())
    assert trained > random + 0.3
