import numpy as np
import pytest

import tables
from fcamc import Context, Coupling, Monotonic


def results(context):
    sample = context.sample(300, Coupling(), seed=1)
    walks = context.walk(Coupling(), seed=1), context.walk(Monotonic(99), seed=1)
    return context, context.bottom, sample, sample.concepts, *walks


def test_views_of_big_results_are_short(cells):
    for result in results(Context(cells)):
        assert len(repr(result)) < 200
        assert result._repr_html_().count("<tr>") <= 21


@pytest.mark.parametrize("result", results(Context(np.eye(2), ["<i>", "&"], ["<b>", "$x$"])))
def test_labels_stay_text_in_a_notebook(result):
    page = result._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    assert "<i>" not in page


@pytest.mark.parametrize("result", tables.other_results("<b>"), ids=lambda r: type(r).__name__)
def test_other_structures_have_short_views_too(result):
    assert len(repr(result)) < 200
    assert "&lt;b&gt;" in result._repr_html_()
    assert "<b>" not in result._repr_html_()


def test_a_sample_shows_how_degenerate_it_is():
    sample = Context(np.zeros((3, 3))).sample(1000, Coupling(), seed=1)
    assert "2 distinct, 100.0% top or bottom" in repr(sample)
