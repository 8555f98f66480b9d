"""Turns the data that users hold in memory into a `Table`, or says what is wrong with it."""

from .cross_tables import from_cross_table
from .transactions import from_pairs, from_transactions

__all__ = ["from_cross_table", "from_pairs", "from_transactions"]
