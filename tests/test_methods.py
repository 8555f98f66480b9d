import dataclasses

import pytest

from fcamc import Coupling, Monotonic, NonMonotonic


def test_methods_are_frozen_values():
    assert {Monotonic(5), Monotonic(5), NonMonotonic(5)} == {Monotonic(5), NonMonotonic(5)}
    with pytest.raises(dataclasses.FrozenInstanceError):
        Coupling().max_steps = 1


def test_a_repr_shows_what_was_changed():
    assert repr(Coupling()) == "Coupling()"
    assert repr(Monotonic(5, start="top")) == "Monotonic(steps=5, start='top')"


@pytest.mark.parametrize(
    ("method", "arguments", "error"),
    [
        *((Coupling, {"p_object": p}, ValueError) for p in (0, 1, -0.5, float("nan"))),
        (Coupling, {"p_object": "half"}, TypeError),
        (Coupling, {"max_steps": 0}, ValueError),
        (Coupling, {"max_steps": None}, TypeError),
        (Monotonic, {"steps": -1}, ValueError),
        (Monotonic, {"p_object": 2, "steps": 1}, ValueError),
        (NonMonotonic, {"steps": 1.5}, TypeError),
        (NonMonotonic, {"start": "middle", "steps": 1}, ValueError),
    ],
)
def test_a_bad_parameter_is_named_at_once(method, arguments, error):
    with pytest.raises(error, match=next(iter(arguments))):
        method(**arguments)
