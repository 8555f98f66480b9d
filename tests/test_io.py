import csv
import gzip
import io
import os
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tables
from fcamc import Context, read_context, read_table

CXT = "B\n\n2\n3\n\nMöwe\nowl\nflies\nswims\nhunts\nXX.\nX.X\n"
CXT_CONTEXT = Context([[1, 1, 0], [1, 0, 1]], ["Möwe", "owl"], ["flies", "swims", "hunts"])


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
        ("<?xml?>", "line 1: this seems to be XML, as ConExp writes it; set format='conexp'"),
        ("Birds", "line 1: .*starts with 'Birds'"),
        ("B\n\n2\n", "line 3: expected the number"),
        ("B\n\n-2\n3\n", "line 3: expected the number"),
        (CXT[:-4], "line 11: the file ends early"),
        (CXT[:-2], "line 12: the row 'X.' has 2 cells"),
        ("B\n\n1000000000\n1000000000\n\na\n", "line 6: the file ends early"),
        (CXT.replace("X.X", "X?X"), r"line 12: cell 2 is '\?'"),
        (CXT.replace("X.X", "X.é"), "line 12: cell 3 is 'é'"),
        (CXT.replace("X.X", "Xé"), "line 12: the row 'Xé' has 2 cells"),
        (CXT + "...\n", "line 13: the file goes on"),
        (CXT + "\x1a", r"line 13: the file goes on with '\\x1a'"),
        ("B\n\n1\n1\n\na\np\nq\nX.\n", "line 9: .* past the 1 x 1 context that it declares"),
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


def test_gzip_and_open_files(read, tmp_path):
    packed = gzip.compress(CXT.encode())
    assert read("a.cxt.gz", packed) == read("a.cxt", packed) == CXT_CONTEXT
    for file in io.BytesIO(packed), io.StringIO("\ufeff" + CXT.replace("\n", "\r\n")):
        assert read_context(file) == CXT_CONTEXT
    CXT_CONTEXT.write(tmp_path / "b.TSV.gz")
    with gzip.open(tmp_path / "b.TSV.gz", "rt", encoding="utf-8") as file:
        assert file.readline() == "\tflies\tswims\thunts\n"
    CXT_CONTEXT.write(text := io.StringIO(), "cxt")
    CXT_CONTEXT.write(data := io.BytesIO(), "cxt")
    assert text.getvalue() == data.getvalue().decode() == CXT
    with pytest.raises(ValueError, match=r"a\.cxt, which is packed with gzip, is damaged"):
        read("a.cxt", packed[:-9])


def test_a_file_past_the_limit_is_refused_while_it_unpacks(read, monkeypatch):
    monkeypatch.setattr("fcamc.io.files.MAX_BYTES", 5000)
    with pytest.raises(ValueError, match="past the limit"):
        read("a.dat.gz", gzip.compress(b"1 2 3\n" * 1000))


def test_a_spreadsheet_is_no_text(read):
    with pytest.raises(ValueError, match="this is not text"):
        read("a.csv", b"PK\x03\x04" + bytes(range(256)) * 4)


SPMF = "@CONVERTED_FROM_TEXT\n\n@ITEM=1=a=b\n1 7\n% note\n@ITEM=3=tea\n@ITEM=5=unused\n3\n"
SLF = (
    "[Lattice]\n2\n3\n[Objects]\nMöwe\nowl\n[Attributes]\nflies\nswims\nhunts\n"
    "[relation]\n1 1 0 \n1 0 1"
)
CEX = """<?xml version="1.0" encoding="UTF-8"?><ConceptualSystem><Contexts>
<Context Type="Binary"><Attributes>
  <Attribute Identifier="9"><Name>flies</Name></Attribute>
  <Attribute Identifier="8"><Name>swims</Name></Attribute>
  <Attribute Identifier="7"><Name>hunts</Name></Attribute>
</Attributes><Objects>
  <Object><Name>Möwe</Name><Intent>
    <HasAttribute AttributeIdentifier="8"/><HasAttribute AttributeIdentifier="9"/>
  </Intent></Object>
  <Object><Name>owl</Name><Intent>
    <HasAttribute AttributeIdentifier="7"/><HasAttribute AttributeIdentifier="9"/>
  </Intent></Object>
</Objects></Context></Contexts></ConceptualSystem>"""


def test_conexp_and_galicia_files(read):
    assert read("a.cex", CEX) == read("a.slf", SLF) == read("a.txt", SLF) == CXT_CONTEXT
    with pytest.raises(ValueError, match="only read"):
        CXT_CONTEXT.write(io.StringIO(), "slf")


def test_items_with_names(read):
    assert (
        read("a.txt", SPMF)
        == read("a.dat", SPMF)
        == Context([[1, 0, 0, 1], [0, 1, 0, 0]], None, ["a=b", "tea", "unused", 7])
    )
    assert read("a.dat", "milk 007\n\nNA\n") == Context.from_transactions(
        [["milk", "007"], [], ["NA"]]
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "# note\n1(0.5) 2(0.4)\n", "line 2: .* transactions with probabilities"),
        ("a.txt", "1 3:6:5 1\n", "transactions with utilities"),
        ("a.txt", "1 -1 2 -1 -2\n", "sequences"),
        ("a.dat", "0.5 1\n0.25 0\n", "a table of numbers"),
        ("a.dat", "a,b\n1,0\n", "format='csv'"),
        ("a.dat", "flies swims\nduck 1 0\nowl 1 1\n", "If this is a table"),
        ("a.dat", "My baskets\n1 2\n2 3\n", 'line 1: "My" is not an item'),
        ("a.slf", SLF.replace("\n2\n", "\n1000000000\n"), "the file ends early"),
        ("a.slf", SLF.replace("1 0 1", "1 0"), "line 13: the row '1 0' has 2 cells instead of 3"),
        ("a.slf", SLF.replace("[Attributes]", "x"), r"line 7: expected \[Attributes\]"),
        ("a.cex", CEX[:-9], "line 13: this is not well-formed"),
        (
            "a.cex",
            CEX.replace('AttributeIdentifier="7"', ""),
            "'owl': it has an attribute that is not declared",
        ),
        ("a.cex", "<?xml version='1.0'?><svg/>", "expected one ConExp context, but found 0"),
        ("a.cex", '<!DOCTYPE a [<!ENTITY b "cc"><!ENTITY d "&b;&b;">]><a>&d;</a>', "entities"),
        ("a.csv", CXT, "this seems to be a Burmeister file"),
    ],
)
def test_a_file_of_another_kind_or_with_a_fault_is_named(read, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(name, content)


SAMPLES = {
    "cxt": CXT,
    "slf": SLF,
    "cex": CEX,
    "spmf": SPMF,
    "dat": "1 2\n\n3\n",
    "csv": ',a,"b"\nx,1,0\ny,0,1\n',
    "tsv": "g\tm\ng\tn\nh\t\n",
    "cross": "T\n\n1,5;2\n3;4\n",
}


@pytest.mark.parametrize("format", SAMPLES)
def test_a_mangled_file_is_read_or_refused(format):
    random, pieces = (
        np.random.default_rng(0),
        ["", "", *'\n\n ,,;\t"019xX.-@=#<>ü\0', "99999999999999999999"],
    )
    for _ in range(700):
        text = SAMPLES[format]
        for _ in range(random.integers(1, 5)):
            at = random.integers(len(text) + 1)
            text = (
                text[:at]
                + pieces[random.integers(len(pieces))]
                + text[at + random.choice([0, 1, 6]) :]
            )
        for parse in lambda file: read_context(file, format), read_table:
            try:
                found = parse(io.StringIO(text))
            except ValueError as error:
                assert re.match(r"<file>, (line \d+|in |object )", str(error)), text  # noqa: PT017
            else:
                assert found.shape[0] <= text.count("\n") + 1


labels = st.text(
    st.sampled_from("ab01 ,;|\t\n\"'=-#.üX"), min_size=1, max_size=4
) | st.sampled_from(["NA", "007", "sep=;", "true"])


@given(tables.small(), st.data(), st.sampled_from(["csv", "tsv", "pairs", "cxt", "spmf"]))
def test_what_can_be_written_reads_back(cells, data, format):
    objects, attributes = (
        data.draw(st.lists(labels, min_size=n, max_size=n, unique=True)) for n in cells.shape
    )
    context = Context(cells, None if format == "spmf" else objects, attributes)
    try:
        context.write(file := io.StringIO(), format)
    except ValueError as error:
        assert "cannot hold" in str(error)  # noqa: PT017
        return
    found = read_context(io.StringIO(file.getvalue()), format)
    if format == "pairs":  # It lists the attributes as they first occur.
        assert sorted(found.attributes) == sorted(attributes)
        found = Context(
            found.to_numpy()[:, list(map(found.attributes.index, attributes))],
            found.objects,
            attributes,
        )
    assert found == context
    if format in ("csv", "pairs"):
        assert not any(
            cell.startswith("=") for row in csv.reader(io.StringIO(file.getvalue())) for cell in row
        )


@pytest.mark.parametrize("table", [*tables.DEGENERATE.values(), tables.random(70, 130, 0.5)])
def test_burmeister_files_round_trip(tmp_path, table):
    labels = (
        [f"{kind} ü\t{at}" for at in range(size)]
        for kind, size in zip("gm", table.shape, strict=True)
    )
    context = Context(table, *labels)
    context.write(tmp_path / "a.cxt")
    assert read_context(tmp_path / "a.cxt") == context


@pytest.mark.parametrize("width", [1, 7, 8, 9, 63, 64, 65])
def test_each_cross_is_read_into_its_own_cell(read, width):
    table = tables.random(5, width, 0.5)
    rows = ["".join("X" if cell else "." for cell in row) for row in table]
    text = "\n".join(map(str, ["B", "", 5, width, "", *range(5 + width), *rows]))
    assert np.array_equal(read("a.cxt", text).to_numpy(), table)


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
        ("a.cxt", {"objects": ["a\u2028b", "c"]}),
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
    with pytest.raises(ValueError, match=r"format is not clear; set format="):
        read("a.pdf", "1 2")
    with pytest.raises(ValueError, match="'pdf' is not a known format"):
        read("a.cxt", CXT, format="pdf")
