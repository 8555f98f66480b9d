"""Every example in the docstrings, the manual and examples/ runs and prints what it claims."""

import doctest
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import fcamc
from fcamc.storage.records import KINDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_docstring_examples():
    names = ["fcamc", *(module.name for module in pkgutil.walk_packages(fcamc.__path__, "fcamc."))]
    public = {name: getattr(fcamc, name) for name in fcamc.__all__}
    results = [doctest.testmod(importlib.import_module(name), extraglobs=public) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_manual_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    assert "```python" not in text, "examples are pycon blocks, so that they are run"
    session = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed


def test_command_line_examples(tmp_path):
    text = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    steps = re.findall(r"^\$ (\w+) (.*)\n((?:[^$`].*\n)*)", text, re.MULTILINE)
    assert steps
    for program, arguments, printed in steps:
        if program == "cat":
            (tmp_path / arguments).write_text(printed)
        else:
            command = [sys.executable, "-m", program, *arguments.split()]
            assert subprocess.check_output(command, cwd=tmp_path, text=True) == printed


def test_the_manual_lists_each_record_that_can_be_saved():
    text = (ROOT / "docs" / "saving.md").read_text(encoding="utf-8")
    for name, kind in KINDS.items():
        assert f"| `{name}` | {kind.fields.replace(' ', ', ')} |" in text


def test_the_papers_lead_to_functions_and_tests_that_exist():
    text = (ROOT / "docs" / "papers.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([^|]*) \| \[`(test_\w+)`\]\(\.\./(.*)\) \|", text)
    assert len(rows) > 30
    for names, test, file in rows:
        assert f"def {test}(" in (ROOT / file).read_text(encoding="utf-8")
        for name in re.findall(r"`([\w.]+)`", names):
            owner, _, member = name.partition(".")
            owner = getattr(fcamc, owner)
            assert not member or hasattr(owner, member) or member in owner.__annotations__


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / (file or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings]


def test_the_demo_prints_readable_concepts():
    printed = subprocess.check_output([sys.executable, ROOT / "examples" / "demo.py"], text=True)
    assert "1,000,000 draws" in printed
    assert "even, composite, multiple of 4  (such as 4, 8, 12, 16)" in printed


@pytest.mark.parametrize("name", ["rules", "retrieval"])
def test_an_example_prints_what_the_manual_shows(name):
    printed = subprocess.check_output([sys.executable, ROOT / "examples" / f"{name}.py"], text=True)
    assert printed
    assert any(printed in page.read_text(encoding="utf-8") for page in PAGES)


def test_the_clustering_experiment_prints_what_the_manual_shows():
    script = ROOT / "examples" / "clustering_experiment.py"
    printed = subprocess.check_output([sys.executable, script], text=True)
    assert "The original data is not public" in printed
    assert printed in (ROOT / "docs" / "clustering.md").read_text(encoding="utf-8")
