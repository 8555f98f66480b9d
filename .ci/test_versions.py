"""Runs the tests on a wheel in a new environment, with the oldest or the newest libraries.

python3.14 .ci/test_versions.py oldest dist/fcamc-*.whl
"""

import subprocess
import sys
import tempfile
import tomllib
import venv
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).parent.parent


def requirements(age: str) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    declared = chain(project["dependencies"], *project["optional-dependencies"].values())
    return [each.replace(">=", {"oldest": "==", "newest": ">="}[age]) for each in declared]


def main(age: str, wheel: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = [f"{folder}/bin/python", "-m"]
        wanted = [wheel, "pytest", "hypothesis", "polars", *requirements(age)]
        install = ["pip", "install", "--quiet", "--disable-pip-version-check", *wanted]
        subprocess.run([*python, *install], check=True)
        subprocess.run([*python, "pytest", "--quiet"], cwd=ROOT, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
