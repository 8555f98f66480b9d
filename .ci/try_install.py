"""Installs a wheel, an sdist or a URL with no extras into a new environment, and runs the README.

python .ci/try_install.py dist/fcamc-*.whl
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

README = Path(__file__).parent.parent / "README.md"


def main(package: str) -> None:
    source = package if "://" in package else Path(package).resolve()
    examples = re.findall(r"```pycon\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        scripts = Path(folder, "Scripts" if os.name == "nt" else "bin")
        Path(folder, "readme.txt").write_text("\n".join(examples), encoding="utf-8")
        Path(folder, "birds.csv").write_text(",flies,swims\nduck,X,X\nowl,X,\n")

        def run(program: str, *arguments: str | Path) -> None:
            subprocess.run([scripts / program, *arguments], cwd=folder, check=True)

        run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", source)
        run("python", "-m", "doctest", "-o", "NORMALIZE_WHITESPACE", "readme.txt")
        run("fcamc", "info", "birds.csv")
    print(f"{package} installs and runs the README")


if __name__ == "__main__":
    main(*sys.argv[1:])
