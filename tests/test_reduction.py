import numpy as np
import pytest
from hypothesis import given

import tables
from fcamc import Context


def firsts(rows):
    rows = [row.tobytes() for row in rows]
    return [at for at, row in enumerate(rows) if rows.index(row) == at]


def irreducibles(rows):
    def is_needed(row):
        larger = rows[rows[:, row].all(axis=1) & (rows != row).any(axis=1)]
        return (larger.all(axis=0) != row).any()

    return [at for at in firsts(rows) if is_needed(rows[at])]


def check(cells):
    context = Context(cells)
    for part, kept in (context.clarify(), firsts), (context.reduce(), irreducibles):
        objects, attributes = kept(cells), kept(cells.T)
        assert part == Context(cells[objects][:, attributes], objects, attributes)
        assert part.count() == context.count()


@given(tables.small(7))
def test_clarify_and_reduce_keep_what_the_definitions_say(cells):
    check(cells)


def test_clarify_and_reduce_work_on_sparse_contexts():
    check(tables.random(1100, 1050, 0.002))


def test_restrict_keeps_labels_and_their_order(birds):
    part = birds.restrict(["dove", "duck", "dove"], {"hunts", "swims"})
    assert part == Context([[1, 0], [0, 0]], ["duck", "dove"], ["swims", "hunts"])
    assert birds.restrict() == birds
    assert birds.restrict(attributes="flies").shape == (4, 1)
    assert birds.restrict(objects=[]).shape == (0, 3)
    with pytest.raises(KeyError, match="'owl'"):
        birds.restrict("owls")


def test_restrict_works_in_every_layout(cells):
    objects, attributes = (range(1, size, 3) for size in cells.shape)
    assert np.array_equal(
        Context(cells).restrict(objects, attributes).to_numpy(), cells[1::3, 1::3]
    )
