"""Short text and notebook views."""

from collections.abc import Iterable

#: The most labels in a `repr`, and the most rows or columns in a notebook view.
MOST_LABELS = 8
MOST_LINES = 20


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: object) -> str:
    """The shortest text that reads back as the same float."""
    return str(value).removesuffix(".0")


def listing(first: Iterable[str], total: int) -> str:
    """`total` items, of which `first` are spelled out."""
    shown = list(first)
    return ", ".join(shown + [f"... {total - len(shown):,} more"] * (total > len(shown)))


def html_table(caption: str, header: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """Every value shows as text. The classes keep notebooks from reading `$` as mathematics."""
    import html

    def line(tag: str, values: Iterable[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(str(v))}</{tag}>" for v in values) + "</tr>"

    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(caption)}</p><table>'
        f"<thead>{line('th', header)}</thead>"
        f"<tbody>{''.join(line('td', row) for row in rows)}</tbody></table></div>"
    )
