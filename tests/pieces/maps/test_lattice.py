from itertools import combinations, pairwise
from math import dist, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitgen.pieces.maps.lattice import Lattice, centred_shifts

quick = settings(max_examples=40, deadline=None)
pairs = st.tuples(st.integers(0, 5), st.integers(0, 5))
cell_sets = st.lists(pairs, min_size=1, max_size=20, unique=True)
lattices = st.builds(Lattice, st.sampled_from(["squares", "flat", "pointy"]), st.floats(1, 100))


def signed_area(outline):
    loops = []
    for op, point in outline:
        if op == "M":
            loops.append([])
        loops[-1].append(point or loops[-1][0])
    return sum(a * d - b * c for loop in loops for (a, b), (c, d) in pairwise(loop)) / 2


def shared_corners(lattice, one, other):
    return len(set(lattice.corners(one)) & set(lattice.corners(other)))


@quick
@given(lattices, pairs)
def test_a_cell_is_regular_and_its_size_across_the_flats(lattice, cell):
    corners, centre = lattice.corners(cell), lattice.centre(cell)
    for one, other in pairwise([*corners, corners[0]]):
        middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
        assert 2 * dist(middle, centre) == pytest.approx(lattice.size)
        assert dist(one, centre) == pytest.approx(dist(other, centre))


@quick
@given(lattices, cell_sets)
def test_cells_never_overlap_and_neighbours_share_an_edge(lattice, cells):
    for one, other in combinations(cells, 2):
        apart = dist(lattice.centre(one), lattice.centre(other)) / lattice.size
        assert apart > 0.999
        assert (shared_corners(lattice, one, other) == 2) == (apart < 1.001)


@quick
@given(lattices, cell_sets)
def test_a_boundary_encloses_exactly_its_cells(lattice, cells):
    each = lattice.size**2 * (1 if lattice.pattern == "squares" else sqrt(3) / 2)
    assert signed_area(lattice.boundary(cells)) == pytest.approx(each * len(cells))


@quick
@given(lattices, cell_sets)
def test_each_edge_is_drawn_once(lattice, cells):
    shared = sum(shared_corners(lattice, *two) == 2 for two in combinations(cells, 2))
    sides = len(lattice.corners(cells[0])) * len(cells)
    assert sum(op == "M" for op, _ in lattice.lines(cells)) == sides - shared


@quick
@given(st.lists(st.integers(1, 9), min_size=1, max_size=8))
def test_columns_of_any_heights_make_one_tile(heights):
    lattice = Lattice("flat", 10, centred_shifts(heights))
    cells = [(column, row) for column, height in enumerate(heights) for row in range(height)]
    assert sum(op == "M" for op, _ in lattice.boundary(cells)) == 1
    assert min(y for cell in cells for _, y in lattice.corners(cell)) == 0


def test_the_usual_tile_is_symmetrical():
    assert centred_shifts((3, 4, 5, 4, 3)) == (2, 1, 0, 1, 2)
