import sys

import pytest

from fcamc import Coupling, NonMonotonic, progress


def test_a_bar_can_be_asked_for(birds, capsys):
    birds.sample(10, Coupling(), progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("show", "terminal", "notebook", "long", "appears"),
    [
        (None, True, False, True, True),
        (None, False, True, True, True),
        (None, False, False, True, False),
        (None, True, False, False, False),
        (False, True, False, True, False),
    ],
)
def test_a_bar_appears_on_a_long_run_that_somebody_watches(
    monkeypatch, capsys, show, terminal, notebook, long, appears
):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", -1 if long else 1e9)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    if notebook:
        monkeypatch.setitem(sys.modules, "ipykernel", None)
    with progress.Progress(10, "draws", show) as report:
        report(5)
    assert ("100%" in capsys.readouterr().err) is appears


def test_the_engine_reports_while_it_runs(birds, monkeypatch):
    def stop_at_first_progress(_, done):
        if done:
            raise InterruptedError(done)

    monkeypatch.setattr(progress.Progress, "__call__", stop_at_first_progress)
    with pytest.raises(InterruptedError) as stopped:
        birds.sample(10**7, NonMonotonic(10**5))
    assert 0 < stopped.value.args[0] < 10**7
