import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcamc import Context, _core, read_table

CROSS = ",flies,swims,hunts\n007,1,1,0\nNA,1,0,1\ndodo,0,0,0\n"
BIRDS = Context(
    [[1, 1, 0], [1, 0, 1], [0, 0, 0]], ["007", "NA", "dodo"], ["flies", "swims", "hunts"]
)
TABLE = "name,size,kind,tame\n007,1.5,NA,true\nNA,?,01,false\ndodo,-20,,true\n"
FRAME = pd.DataFrame(
    {"size": [1.5, np.nan, -20], "kind": ["NA", "01", None], "tame": [True, False, True]},
    pd.Index(["007", "NA", "dodo"], name="name"),
)


def table(text, **options):
    return read_table(io.StringIO(text), **options)


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


HABITS = {
    "as is": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "bars": lambda text: text.replace(",", "|"),
    "declared": lambda text: "sep=:\n" + text.replace(",", ":"),
    "padding": lambda text: text.replace(",", " , "),
    "quotes": each_line(lambda line: '"' + line.replace(",", '", "') + '"'),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "empty rows": lambda text: "\n" + text.replace("\n", "\n,,,\n\n"),
    "no last newline": str.rstrip,
    "title": lambda text: "Birds\n" + text,
    "title with a comma": lambda text: "Birds, 2024\n\n" + text,
    "padded titles": lambda text: "Birds,,,\n,of prey,,\n,,,\n" + text,
    "comment": lambda text: "# a, b, c\n" + text,
    "trailing separators": each_line(lambda line: line + ",,"),
    "margin": each_line(lambda line: ",," + line),
}


@pytest.mark.parametrize("habit", HABITS)
def test_files_read_as_people_save_them(read, habit):
    assert read("a.csv", HABITS[habit](CROSS)) == read("a.txt", HABITS[habit](CROSS)) == BIRDS
    pd.testing.assert_frame_equal(table(HABITS[habit](TABLE)), FRAME)


@pytest.mark.parametrize("corner", [",", "bird,", ""])
@pytest.mark.parametrize(
    ("yes", "no"),
    [
        ("1", "0"),
        ("X", ""),
        ("x", "."),
        ("TRUE", "False"),
        ("yes", "No"),
        ("1.00", "0E+00"),
        ("y", "n"),
    ],
)
def test_every_way_to_say_yes_and_no(read, corner, yes, no):
    rows = f"007,{yes},{yes},{no}\nNA,{yes},{no},{yes}\ndodo,{no},{no},{no}\n"
    assert read("a.csv", f"{corner}flies,swims,hunts\n{rows}") == BIRDS


@pytest.mark.parametrize(
    ("text", "options", "cells", "objects", "attributes"),
    [
        ("1,0,1\n0,1,1\n", {}, [[1, 0, 1], [0, 1, 1]], None, None),
        ("1 0  1\n 0 1 1 \n", {"separator": " "}, [[1, 0, 1], [0, 1, 1]], None, None),
        ("a,b\n1,0\n1,1\n0,0\n", {}, [[1, 0], [1, 1], [0, 0]], None, "ab"),
        ("x,y\n1,0\n1,1\n0,0\n", {}, [[1, 0], [1, 1], [0, 0]], None, "xy"),
        ("g,1,0\nh,0,1\n", {}, [[1, 0], [0, 1]], "gh", None),
        ("g,,\nh,X,X\n", {"header": False}, [[0, 0], [1, 1]], "gh", None),
        ("a,b\nX,\n,\n,X\n", {}, [[1, 0], [0, 0], [0, 1]], None, "ab"),
        (",0,1\n0,1,0\n1,0,1\n", {}, [[1, 0], [0, 1]], "01", "01"),
        ("0,1,2\n1,0,1\n1,1,1\n", {}, [[1, 0, 1], [1, 1, 1]], None, "012"),
        ("k,a,b\n1,1,0\n2,0,1\n", {}, [[1, 0], [0, 1]], "12", "ab"),
        ("k,a,b\n0,1,0\n1,0,1\n", {"index": True}, [[1, 0], [0, 1]], "01", "ab"),
        ("a,k,b\n1,g,0\n0,h,1\n", {"index": "k"}, [[1, 0], [0, 1]], "gh", "ab"),
        ("name,a,b\ng,X,,\nh,,X,\n", {}, [[1, 0], [0, 1]], "gh", "ab"),
        ("g,,\nh,x,\ni,x,x\n", {}, [[0, 0], [1, 0], [1, 1]], "ghi", None),
        ("Birds,,,\nname,X,Y,Z\ng,X,X,\nh,X,,X\n", {}, [[1, 1, 0], [1, 0, 1]], "gh", "XYZ"),
        ("k,3,5,8\ng,1,0,1\nh,0,1,1\n", {}, [[1, 0, 1], [0, 1, 1]], "gh", "358"),
        ("a,b\n1,0,\n1,1,\n", {}, [[1, 0], [1, 1]], None, "ab"),
        (",a\ng,1\nh,0\n", {}, [[1], [0]], "gh", "a"),
        ("g,a\nh,b\ng,b\n", {}, [[1, 1], [0, 1]], "gh", "ab"),
        ("Title\n\nuser;item\ng;a\nh;b\n", {}, [[1, 0], [0, 1]], "gh", "ab"),
        ("who,what\n1,2\n3,2\n1,4\n", {}, [[1, 1], [1, 0]], "13", "24"),
        ("g,a\nh,b\n", {"header": False}, [[1, 0], [0, 1]], "gh", "ab"),
        ("g,1\nh,0\n", {"format": "pairs"}, [[1, 0], [0, 1]], "gh", "10"),
    ],
)
def test_headers_and_labels_may_be_absent(read, text, options, cells, objects, attributes):
    expected = Context(cells, objects and list(objects), attributes and list(attributes))
    assert read("a.csv", text, **options) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bird,flies\nowl,1\ndodo,0\n", "set format='pairs' or format='cross'"),
        ("k,a,b\n0,1,0\n1,0,1\n", "set index=True or index=False"),
        ("a,b,c\ng,X,,\nh,,X,\n", "the names could be off by one"),
        ("name,flies\ng,yes\nh,no\ng,yes\n", "format='cross'"),
        ("name,age\ng,30\nh,41\n", "or use fcamc.read_table"),
        ("a,b,c\n1,0,1\n0,1,1,1\n1,0,1,1\n", "line 2: this row has 3 cells"),
        ("g,a\nh,b\n", "set header=True or header=False"),
        ("buyer,bought\ng,a\ng,b\n", "set header=True or header=False"),
        (CROSS + "\nemu,1,0\n", "line 6: this row has 3 cells, but most have 4"),
        (CROSS + "emu,1,0,1,1\n", "line 5: this row has 5 cells"),
        ("a,b\ng,1,0,1\nh,1,0,1\n", "line 1: this row has 2 cells"),
        (CROSS.replace("dodo", '"dodo'), "line 4: a cell opens with a quote"),
        (CROSS.replace("NA,1,0", "NA,1,"), "line 3, column 'swims': '' is a missing value"),
        (CROSS.replace("NA,1", "NA,maybe"), "line 3, column 'flies': 'maybe' .* many-valued"),
        (CROSS.replace("NA,1", "NA,0.5"), "a table of numbers"),
        ("bird,size\nowl,0.5\ndodo,0.25\n", "a table of numbers"),
        ("1 0\n0 1\n", "set separator="),
        (CROSS.replace("NA", ""), "line 3: this row has no label"),
        ("a,b,k\n1,0,g\n0,0,h\n1,1,i\n", "set index=2"),
        ("\n,,\n", "the file is empty"),
    ],
)
def test_what_is_wrong_or_unclear_in_a_context_is_named(read, text, message):
    with pytest.raises(ValueError, match=message):
        read("a.csv", text)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("0.5,2\n1e3,-4\n", {}, {0: [0.5, 1000], 1: [2, -4]}),
        ("0,5;2\n1,25;3\n", {}, {0: [0.5, 1.25], 1: [2, 3]}),
        ("a\n0,5\n1,25\n", {"separator": ";"}, {"a": [0.5, 1.25]}),
        ("a;b\n1.234;0,5\n12;1.000,25\n", {}, {"a": [1234, 12], "b": [0.5, 1000.25]}),
        ('a,b\n"1,234",0.5\n12,1\n', {}, {"a": [1234, 12], "b": [0.5, 1]}),
        ("a;b\n1,234;1\n2,500;1\n", {"decimal": ","}, {"a": [1.234, 2.5], "b": [1, 1]}),
        ("a,b\nNA,x\n2,NA\n", {}, {"a": [np.nan, 2], "b": ["x", "NA"]}),
        ("a,b\n-99,?\n2,y\n", {"missing": -99}, {"a": [np.nan, 2], "b": ["?", "y"]}),
        (
            "a,b\n9007199254740993,07\n2,1\n",
            {"index": False},
            {"a": [9007199254740993, 2], "b": ["07", "1"]},
        ),
        ("a,b\n0.5,'=1+1\n0.1,=A1\n", {}, {"a": [0.5, 0.1], "b": ["=1+1", "=A1"]}),
        ("a,b\nowl,red\nemu,red\n", {}, {"a": ["owl", "emu"], "b": ["red", "red"]}),
        ("owl,red\nemu,tan\n", {"header": None}, {0: ["owl", "emu"], 1: ["red", "tan"]}),
        ("p,s,n\ne,s,y\np,b,n\n", {}, {0: list("pep"), 1: list("ssb"), 2: list("nyn")}),
        ("2023,2024\n5,1\n7,8\n", {"header": 0}, {"2023": [5, 7], "2024": [1, 8]}),
        ("id,a\n1,5\n2,7\n", {"index": False}, {"id": [1, 2], "a": [5, 7]}),
        ("x,y\n1.5,1\nNA,2\n2.5,3\n", {}, {"x": [1.5, np.nan, 2.5], "y": [1, 2, 3]}),
        ("By,Bob,\n,,\nx,y,z\na,b,c\n", {}, {"x": ["a"], "y": ["b"], "z": ["c"]}),
        (
            "Report,,\nname,2020,2021\ng,1,2\n",
            {"index": False},
            {"name": ["g"], "2020": [1], "2021": [2]},
        ),
        ("Title\nx,y\n1,2\n3,4\n", {}, {"x": [1, 3], "y": [2, 4]}),
        ("g,\nh,red\n", {"header": False}, {0: ["g", "h"], 1: [None, "red"]}),
        ("a,b,\n1,2,g\n5,4,7\n", {}, {"a": [1, 5], "b": [2, 4], "": ["g", "7"]}),
        ("size\n1\n5\n", {}, {"size": [1, 5]}),
    ],
)
def test_columns_get_their_types(text, options, expected):
    pd.testing.assert_frame_equal(
        table(text, **options), pd.DataFrame(expected), check_column_type=False
    )


@pytest.mark.parametrize("text", [",a\n1,0.5\n2,1\n", "a\n1,0.5\n2,1\n", "ID,a\n1,0.5\n2,1\n"])
def test_a_first_column_of_labels_stays_text(text):
    assert table(text + "3,0\n").to_dict() == {"a": {"1": 0.5, "2": 1, "3": 0}}
    assert table("bird,a\nowl,0.5\nemu,1\n").index.tolist() == ["owl", "emu"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a;b\n1;1\n1,234;1\n", {}, "line 3, column 'a': '1,234' may be a fraction or thousands"),
        ("trial,a\n1,5\n2,7\n3,1\n4,1\n", {}, "set index=True or index=False"),
        ("2023,2024\n5,1\n7,8\n", {}, "set header=True or header=False"),
        ("a,b\nkg,m\n1,2\n5,1\n3,3\n", {}, "line 2: with 'kg' above numbers"),
        ("k,a\ng,1\nh,5\nTotal,6\n", {}, "line 4: this is a row of totals"),
        ("city,2019,2023\nRome,15,25\nOslo,4,5\n", {}, "set header=True"),
        ("run,400,410\ng,0.5,0.1\nh,0.2,0.7\n", {}, "set header=True"),
        ("h,w\ncm,kg\n1,2\n3,\n5,?\n7,8\n", {}, "line 2: .*a row of units"),
        ("x\n1,5\n2,5\n", {}, "labels or a decimal comma"),
        (TABLE, {"index": "nome"}, "no column 'nome'"),
    ],
)
def test_what_is_unclear_in_a_table_is_named(text, options, message):
    with pytest.raises(ValueError, match=message):
        table(text, **options)


@pytest.mark.filterwarnings("ignore:.*infer_string")
def test_a_gap_among_text_stays_one_where_pandas_infers_no_strings():
    with pd.option_context("future.infer_string", False):
        assert table(TABLE)["kind"].isna().tolist() == [False, False, True]


def test_a_first_row_of_named_gaps_is_no_row_of_units():
    frame = table("age,weight\nunknown,unknown\n31,70\n40,80\n", missing="unknown")
    assert frame.sum().tolist() == [71, 150]


@given(st.lists(st.lists(st.text('a ,"\nü', max_size=4), min_size=1, max_size=4), max_size=4))
def test_the_grid_reads_what_the_standard_library_writes(rows):
    csv.writer(file := io.StringIO(), quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(rows)
    grid = _core.Grid(file.getvalue(), ord(","), 99)
    lengths = grid.outlines()[1]
    assert [grid.row(at, 0, length) for at, length in enumerate(lengths)] == rows


@given(st.from_regex(r"-?(0|[1-9][0-9]{0,8})\.[0-9]{0,9}", fullmatch=True))
def test_a_decimal_is_read_as_the_nearest_float(text):
    assert repr(table(f"x;y\n{text};1\n")["x"].item()) == repr(float(text))


def test_one_late_cell_decides_the_type_of_a_long_column():
    rows = [f"{at % 7},{at % 5},{at % 3}" for at in range(9000)]
    table = read_table(io.StringIO("\n".join(["a,b,c", *rows, "1,0.5,many"])))
    assert table["a"].tolist() == [at % 7 for at in range(9000)] + [1]
    assert [dtype.kind for dtype in table.dtypes] == ["i", "f", "O"]
