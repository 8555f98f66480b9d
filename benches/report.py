"""Markdown tables, printed as their rows are measured."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import geometric_mean


def print_header(*headings: str) -> None:
    print_row(*headings)
    print_row("---", *["--:"] * (len(headings) - 1))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def summary(ratios: Sequence[float]) -> str:
    return f"{geometric_mean(ratios):.1f}, least {min(ratios):.1f}"
