import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwise import read_grid
from gridwise.formats.writing import csv_line, grid_lines

CELLS = ["", "A", "b", "2", "1", "Qu", "word", "कि", *" ,;|\"'=-/[\t\n\x1b\u00a0", "'=", "'A'"]


@pytest.mark.filterwarnings("ignore::gridwise.FormatWarning")
@settings(max_examples=300)
@given(st.data(), st.integers(1, 3), st.integers(1, 3), st.booleans())
def test_any_grid_reads_back(data, rows, cols, spaced):
    grid = [[data.draw(st.sampled_from(CELLS)) for _ in range(cols)] for _ in range(rows)]
    assert read_grid("\n".join(grid_lines(grid, spaced=spaced)) + "\n") == grid


def test_the_plainest_form_is_chosen():
    assert grid_lines(["AB", "CD"]) == ["AB", "CD"]
    assert grid_lines(["AB", "CD"], spaced=True) == ["A B", "C D"]
    assert grid_lines([["Qu", "B"], ["C", "D"]]) == ["Qu B", "C D"]
    assert grid_lines([["", "B"], ["C", "D"]]) == [",B", "C,D"]


def test_no_cell_becomes_a_formula():
    cells = ["=1+1", "+A", "-A", "@A", " =A", "\t=A", "A;=B", 'say "A"']
    read = next(csv.reader([csv_line(cells)]))
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in read)
    assert [cell.removeprefix("'") for cell in read] == cells
