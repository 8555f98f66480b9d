import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

import fcamc
import tables

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A job in the background inherits an order to ignore Ctrl-C, which some tests wait for.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def data():
    if "FCAMC_DATA" not in os.environ:
        pytest.skip("this test reads real data: set FCAMC_DATA to its folder")
    return Path(os.environ["FCAMC_DATA"])


@pytest.fixture
def birds():
    return fcamc.Context(
        tables.drawn("XX.", "X.X", ".XX", "X.."),
        ["duck", "owl", "penguin", "dove"],
        ["flies", "swims", "hunts"],
    )


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return fcamc.read_context(tmp_path / name, **options)

    return read


@pytest.fixture(params=tables.LAYOUTS)
def cells(request):
    return tables.LAYOUTS[request.param]
