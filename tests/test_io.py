import gzip
import os

import numpy as np
import pytest

import tables
from fcamc import Context, read_context

CXT = "B\n\n2\n3\n\nMöwe\nowl\nflies\nswims\nhunts\nXX.\nX.X\n"
CXT_CONTEXT = Context([[1, 1, 0], [1, 0, 1]], ["Möwe", "owl"], ["flies", "swims", "hunts"])


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_context(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CXT,
        CXT.rstrip(),
        f"\n{CXT}\n \n",
        CXT.replace("\n", "\r\n"),
        CXT.replace("\n", "\r"),
        CXT.replace("\n", " \t\n"),
        CXT.replace("\n", "\n\n"),
        CXT.replace("\n\n", "\n"),
        CXT.replace("X", "x").replace("B", "b"),
        CXT.replace("B\n", "B\nBirds"),
        CXT.replace("B\n", "B\n2024"),
        *(CXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
    ],
)
def test_burmeister_files_read_as_people_save_them(read, content):
    assert read("birds.CXT", content) == CXT_CONTEXT


@pytest.mark.parametrize("head", ["B\n\n2\n1\n\n", "B\n2\n1\n", "B\n7\n2\n1\n"])
def test_numbers_as_labels_are_not_taken_for_counts(read, head):
    assert read("a.cxt", head + "1\n2\n3\nX\n.\n") == Context([[1], [0]], ["1", "2"], ["3"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: .*starts with nothing"),
        ("<?xml?>", r"line 1: .*starts with '<\?xml"),
        ("B\n\n2\n", "line 3: expected the number"),
        ("B\n\n-2\n3\n", "line 3: expected the number"),
        (CXT[:-4], "line 11: the file ends early"),
        (CXT[:-2], "line 12: the row 'X.' has 2 cells"),
        ("B\n\n1000000000\n1000000000\n\na\n", "line 6: the file ends early"),
        (CXT.replace("X.X", "X?X"), r"line 12: cell 2 is '\?'"),
        (CXT + "...\n", "line 13: the file goes on"),
    ],
)
def test_a_broken_burmeister_file_names_the_line(read, content, message):
    with pytest.raises(ValueError, match=f"bad.cxt, {message}"):
        read("bad.cxt", content)


def test_every_truncation_of_a_burmeister_file_is_an_error(read):
    for length in range(len(CXT) - 1):
        with pytest.raises(ValueError, match="line"):
            read("bad.cxt", CXT[:length])


@pytest.mark.parametrize(
    "content",
    [
        "7 100\n\n0 7\n",
        "100 7 7 \r\n\r\n0\t7\r\n\r\n\r\n",
        "7 100\n\n0 7\n \n\t\n",
        "\ufeff 7   100\n \n0 7",
        "7 100\n\n0 7\n".encode("utf-16"),
    ],
)
def test_fimi_items_are_labels_and_an_empty_line_is_an_object(read, content):
    expected = Context([[0, 1, 1], [0, 0, 0], [1, 1, 0]], attributes=[0, 7, 100])
    assert read("a.dat", content) == expected


@pytest.mark.parametrize("token", ["milk", "-1", "1.5", "1,2", "9" * 30])
def test_a_fimi_file_holds_only_items(read, token):
    with pytest.raises(ValueError, match=f'a.dat, line 2: "{token}" is not an item'):
        read("a.dat", f"1 2\n3 {token}\n")


def test_a_table_of_zeros_and_ones_is_no_fimi_file(read):
    with pytest.raises(ValueError, match="cells of 0 and 1"):
        read("a.dat", "1 0 1\n0 1 1\n")


@pytest.mark.parametrize("label", ["≤5", "€", "°C", "λ", "→", "½", "日本", "Москва", "Ã©"])
def test_utf_8_is_never_taken_for_another_encoding(read, label):
    assert read("a.cxt", CXT.replace("Möwe", label)).objects == (label, "owl")


def test_another_encoding_can_be_named(read):
    content = CXT.replace("Möwe", "Чайка").encode("cp1251")
    assert read("a.cxt", content, encoding="cp1251").objects == ("Чайка", "owl")
    with pytest.raises(ValueError, match=r"a\.cxt, byte 8: this is not utf-8"):
        read("a.cxt", content, encoding="utf-8")


def test_a_compressed_file_is_an_error(read):
    with pytest.raises(ValueError, match=r"a\.dat, line 1"):
        read("a.dat", gzip.compress(b"1 2 3\n" * 50, mtime=0))


@pytest.mark.parametrize("table", [*tables.DEGENERATE.values(), tables.random(70, 130, 0.5)])
def test_burmeister_files_round_trip(tmp_path, table):
    labels = (
        [f"{kind} ü{at}" for at in range(size)]
        for kind, size in zip("gm", table.shape, strict=True)
    )
    context = Context(table, *labels)
    context.write(tmp_path / "a.cxt")
    assert read_context(tmp_path / "a.cxt") == context


def test_burmeister_files_have_the_usual_layout(tmp_path):
    CXT_CONTEXT.write(tmp_path / "a.cxt")
    assert (tmp_path / "a.cxt").read_bytes() == CXT.encode()


@pytest.mark.parametrize("rows", [[], [[]], [[], [5, 2**40], [], [5], [], []]])
def test_fimi_files_round_trip_with_empty_objects_anywhere(tmp_path, rows):
    context = Context.from_transactions(rows)
    context.write(tmp_path / "a.dat")
    assert read_context(tmp_path / "a.dat") == context


def test_leaving_out_an_unused_attribute_warns(tmp_path):
    with pytest.warns(UserWarning, match="no object has"):
        Context([[1, 0]]).write(tmp_path / "a.dat")


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("a.dat", {"attributes": ["a", "b"]}),
        ("a.dat", {"attributes": [1, -1]}),
        ("a.dat", {"attributes": [1, 1]}),
        ("a.dat", {"objects": ["a", "b"]}),
        ("a.cxt", {"objects": ["a\nb", "c"]}),
        ("a.cxt", {"attributes": ["", "c"]}),
        ("a.cxt", {"attributes": [" a", "c"]}),
    ],
)
def test_labels_that_a_format_cannot_hold_are_refused(tmp_path, name, labels):
    with pytest.raises(ValueError, match=r"cannot hold|would merge"):
        Context(np.eye(2), **labels).write(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.cxt").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"a\.cxt"):
        CXT_CONTEXT.write(tmp_path / "a.cxt")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.cxt", "old")]


def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe.cxt")
    with pytest.raises(OSError, match="regular file"):
        CXT_CONTEXT.write(tmp_path / "pipe.cxt")
    with pytest.raises(OSError, match=r"pipe\.cxt/a\.cxt"):
        CXT_CONTEXT.write(tmp_path / "pipe.cxt" / "a.cxt")


def test_the_format_can_be_named(read):
    assert read("a.txt", CXT, format="burmeister") == read("a.dat", CXT, format="cxt")
    with pytest.raises(ValueError, match=r"suffix of 'a\.txt'.*format="):
        read("a.txt", CXT)
    with pytest.raises(ValueError, match="'pdf' is not a known format"):
        read("a.cxt", CXT, format="pdf")
