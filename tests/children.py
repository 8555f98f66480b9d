"""Runs work in a child process, so that an abort or a hang fails one test and no others."""

import faulthandler
import gc
import multiprocessing
import sys
from pathlib import Path

import pytest

PATIENCE = 60

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
FORKS = pytest.mark.filterwarnings(
    "ignore:.*fork:DeprecationWarning", "ignore:.*fork:RuntimeWarning"
)


def run(work, spare_bytes=2_000_000_000):
    """The result of `work()`, which may take `spare_bytes` beyond what is in use."""
    forking = multiprocessing.get_context("fork")
    reader, writer = forking.Pipe(duplex=False)
    child = forking.Process(target=_report, args=(work, spare_bytes, writer))
    child.start()
    writer.close()
    try:
        assert reader.poll(PATIENCE), "the call hangs"
        result, error = reader.recv()
    except EOFError:
        pytest.fail("the call killed its process", pytrace=False)
    finally:
        child.kill()
        child.join()
        reader.close()
    assert error is None, error
    return result


def _report(work, spare_bytes, writer):
    import resource

    faulthandler.disable()
    # A callback or a finalizer from other tests would swallow a KeyboardInterrupt.
    gc.callbacks.clear()
    gc.freeze()
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + spare_bytes,) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        writer.send((work(), None))
    except BaseException as error:
        writer.send((None, f"{type(error).__name__}: {error}"))
