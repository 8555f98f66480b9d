"""Turns data that users hold in memory into a `Table` or `Numbers`, or says what is wrong."""

from .cross_tables import from_cross_table
from .numbers import Numbers, from_degrees, from_intervals, from_numbers
from .transactions import from_pairs, from_transactions

__all__ = [
    "Numbers",
    "from_cross_table",
    "from_degrees",
    "from_intervals",
    "from_numbers",
    "from_pairs",
    "from_transactions",
]
