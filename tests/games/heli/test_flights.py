import csv
import io
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playodds as po
from playodds.games.heli.flights.reading import read_flown
from playodds.games.heli.flights.writing import blank_tally
from playodds.present.tables import csv_text

ROWS = [["Jürgen", "off", "2"], ["Zoë", "+4", "1"], ["Jürgen", "x3", "12"], ["Zoë", "-1", "3"]]
PILOTS = (po.Pilot("Jürgen", {"off": 2, "x3": 12}), po.Pilot("Zoë", {"+4": 1, "-1": 3}))
CLEAN = "pilot,landing,count\n" + "".join(",".join(row) + "\n" for row in ROWS)


@pytest.fixture
def read(tmp_path):
    def saved(content):
        path = tmp_path / f"flights{len(list(tmp_path.iterdir()))}.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_flown(path)

    return saved


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
@pytest.mark.parametrize(("separator", "line_end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_encoding_separator_and_line_end(read, encoding, separator, line_end):
    assert read(CLEAN.replace(",", separator).replace("\n", line_end).encode(encoding)) == PILOTS


def test_cyrillic_names_from_an_old_excel(read):
    assert read(CLEAN.replace("Jürgen", "Мама").replace("Zoë", "Даша").encode("cp1251"))[1].name == "Даша"


@pytest.mark.parametrize(
    "text",
    [
        "Test flights, May;;\n;;\n\n" + CLEAN.replace(",", ";").replace("12", "12,0") + ";;\n\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        '"Pilots: one, two\nand more"\n' + CLEAN,
        "".join(f",{line},,\n" for line in CLEAN.splitlines()),
        "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
        CLEAN.replace(",", " ,\xa0").replace("pilot", " PILOT").replace("off", "Off"),
        CLEAN.replace("+4", "4").replace("x3", "3 \xd7").replace("-1", "\u22121"),
        CLEAN.replace("+4,1", "'+4,").replace("x3", "*3").replace("-1", "\u20131.0"),
        CLEAN.replace("Zoë,-1", "Zoë.,-1"),
        CLEAN.replace("Zoë,-1", "ZOE\u0308,-1"),
        CLEAN.replace("Jürgen,x3,12", "Jürgen,x3,5\npilot,landing,count\nJürgen,X 3,7\nZoë,green,0"),
        'Note,Counts,Landing,Pilot,Flight\n"windy,\nvery",2,off,Jürgen\n,1,+4,Zoë,Normal\n,12,x3,Jürgen,\n,3,-1,Zoë',
        "landing,pilot\n" + "".join(f"{spot},{name}\n" * int(count) for name, spot, count in ROWS),
    ],
)
def test_files_as_people_type_them(read, text):
    assert read(text) == PILOTS


def twice(heading):
    """The same tally on two days."""
    rows = ["Jürgen;off;1", "Zoë;4;1", "Jürgen;x3;6", "Zoë;-1;2", "Jürgen;off;1", "Zoë;4;0", "Jürgen;x3;6", "Zoë;-1;1"]
    return f"Woche;Pilot;Landung;{heading}\n" + "".join(f"{1 + at // 4};{row}\n" for at, row in enumerate(rows))


def tally(first, last):
    return f"{first};Landung;Jürgen;Zoë;{last}\n1;daneben;2;;2\n2;4;;1;1\n3;x3;12;-;12\n4;-1;0;3;3\n"


@pytest.mark.parametrize(
    "text",
    [
        *map(twice, ["Würfe", "Wie oft?", "How many times", "Flüge"]),
        *(tally(*own) for own in [("Nr", "Insgesamt"), ("Lfd. Nr.", "Zusammen"), ("#", "Total:"), ("Woche", "Σ")]),
        tally("Nr.", "Summe") + ";Summe;14;4;18\n",
        tally("Nr.", "Summe") + "Gesamt;;14;4;18\n",
        CLEAN + "Jürgen,Total,14\nSumme,,18\n,Summe,18\n",
        *(CLEAN.replace("pilot", heading) for heading in ["Name", "Kind", "Wer fliegt?", "Player"]),
        CLEAN.replace("pilot", "Name") + "Name,landing,count\n",
        "Datum;Name;Landung\n" + "".join(f"03.05.2025;{name};{spot}\n" * int(count) for name, spot, count in ROWS),
        "Name;Landung\n" + "".join(f"{name};{spot}\n" * int(count) for name, spot, count in ROWS),
        "Spieler,landing,count,Name\n" + "".join(",".join([*row, "Meier"]) + "\n" for row in ROWS),
        CLEAN.replace("off", "Neben dem Plan"),
    ],
)
def test_sheets_as_families_keep_them(text, recwarn):
    assert (po.parse_flights(text), recwarn.list) == (PILOTS, [])


def test_a_word_above_counts_is_a_pilots_name():
    pilots = po.parse_flights("Landung;Kind;KW\noff;-;2\n+1;-;1\nx2;3;")
    assert [pilot.name for pilot in pilots] == ["Kind", "KW"]


def test_a_pilot_who_is_called_like_a_total_reads_back(read):
    pilots = (po.Pilot("Sum", {"off": 2}), po.Pilot("Ida", {"off": 2}))
    assert read(po.format_flights(pilots)) == pilots


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("note,pilot,landing\n,A,off\ntogether,B,grnü", "line 3: 'grnü' is not a spot"),
        ("pilot,landing\nTotal,x2\n" + "".join(f"{name},off\n" for name in "ABCDEF"), "line 8: 'F' is a seventh"),
    ],
)
def test_a_word_for_a_total_hides_no_mistake(read, text, fault):
    with pytest.raises(po.InputError, match=fault):
        read(text)


@pytest.mark.parametrize(
    ("text", "launches", "note"),
    [
        (CLEAN + "Zoë,black,\nZoë,green,\n", [14, 6], "2 rows of the flight file have an empty count"),
        (twice("Durchgänge"), [4, 4], "its column 'Durchgänge' is not read"),
        (tally("Pos", "Summe"), [14, 4], "'Pos' is taken for a total, a running number"),
        ("Landung;A;B;Wetter\nx2;14;4;windig", [14, 4], "'Wetter' is taken for"),
        (tally("Nr", "Wir beide"), [14, 4], "'Wir beide' is taken for a total"),
        (
            CLEAN + "".join(f"Gesamt,{spot},{count}\n" for _, spot, count in ROWS),
            [14, 4],
            "'Gesamt' is taken for a total",
        ),
        ("pilot,landing\nA,off\nB,off\nB,x2\nSumme,3", [1, 2], "'Summe' is taken for a total"),
        (CLEAN + "Total,off,2\n", [14, 4, 2], "'Total' is taken for a pilot"),
        ("Landung;A;B;KW\nx2;14;4;7\noff;;;7", [14, 4], "'KW' is taken for a total, a running number"),
    ],
)
def test_a_doubtful_reading_is_told_by_the_function_and_the_game(text, launches, note):
    with pytest.warns(UserWarning, match=note):
        pilots = po.parse_flights(text)
    assert [sum(pilot.landings.values()) for pilot in pilots] == launches
    game = po.HeliHopper(flights=pilots).replace(first=2)
    assert note in " ".join(pickle.loads(pickle.dumps(game)).assumptions())


@pytest.mark.slow
@pytest.mark.parametrize("command", ["odds", "balance"])
def test_a_command_says_how_many_counts_were_empty(cli, tmp_path, command):
    (path := tmp_path / "flights.csv").write_text(CLEAN + "Zoë,black,\n", encoding="utf-8")
    said = cli(command, "heli-hopper", "--flights", path, "--set", "fields=[1, 2]").out
    assert "1 row of the flight file has an empty count" in said


@pytest.mark.parametrize(("lang", "separator"), [("en", ","), ("de", ";")])
def test_the_template_reads_back_in_either_language(lang, separator):
    with po.use_language(lang):
        blank = blank_tally(["=A", "B"], ["+4"])
    first, _ = po.parse_flights(blank.replace(f"{separator * 2}\n", f"{separator}2{separator}1\n"))
    assert (first.name, list(first.landings)[:5]) == ("=A", ["off", "blank", "move", "+4", "red"])


def test_a_refusal_is_in_the_readers_language():
    with po.use_language("de"), pytest.raises(po.InputError, match=r"Flugtabelle, Zeile 3: 'grünn' ist kein.*'grün'"):
        po.parse_flights(CLEAN.replace("+4", "grünn"))


def test_hard_flights_have_their_own_tables(read):
    first, _ = read("pilot,landing,flight\na,+1,Red\nb,off,\na,x2,normal")
    assert (first.landings, first.red, first.blue) == ({"x2": 1}, {"+1": 1}, None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("+4", "gren"), r"flights0.csv, line 3: 'gren' is not a spot. Did you mean 'green'"),
        ("Title\n\n" + CLEAN.replace("12", "-2"), "line 6: the count is '-2'"),
        (CLEAN.replace("12", "2.5"), "line 4: the count is '2.5'"),
        (CLEAN.replace("12", "1.000"), "line 4: .*thousands or a decimal"),
        (CLEAN.replace("12", "12,5"), "line 4: .*more cells than the header"),
        (CLEAN.replace("Zoë,+4", ",+4"), "line 3: .*no pilot"),
        (CLEAN.replace("+4", ""), "line 3: .*has no landing"),
        (CLEAN + "Ben,off,0\n", "line 6: the pilot 'Ben' has no normal flight"),
        ("pilot,landing,flight\na,x3,normal\nb,+2,red", "line 3: the pilot 'b' has no normal flight"),
        ("pilot,landing,flight\na,x3,green", "line 2: flight is 'green'"),
        ('pilot,landing,note\na,x3,"oops\nb,+2,\na,off,', "line 2: a quote is left open"),
        ("pilot,landing,count,Count\na,off,1,2", "two columns named count"),
        ("pilot,landing,cuont\na,off,5\nb,off,2", "'cuont'.*count"),
        ("pilot,landing\n" + "".join(f"p{n},off\n" for n in range(7)), "line 8: 'p6' is a seventh pilot"),
        ("pilot,landing\n", "no flights"),
        ("name,spot\na,off", "no header row"),
        (b"", "no header row"),
        (b"PK\x03\x04rest", "workbook"),
        (CLEAN.encode("utf-16")[:-3], "damaged"),
    ],
)
def test_refusals_name_the_file_the_line_and_the_value(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


def test_the_size_limit(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(ValueError, match="limit of 50 MB"):
        read_flown(path)


def test_a_file_is_read_again_after_a_change(tmp_path):
    (path := tmp_path / "f.csv").write_text("pilot,landing\na,+1\nb,+1")
    game = po.HeliHopper(flights=path)
    path.write_text("pilot,landing\na,+1\nb,+2\nc,+3")
    assert (game.players, po.HeliHopper(flights=path).players) == (2, 3)
    path.unlink()
    assert game.replace(start=[0, 1]).pilots == game.pilots


def test_the_blank_sheet_reads_back_once_filled_in(cli, read, tmp_path):
    assert cli("sheet", "=1+1", "Zoë", "--out", tmp_path / "sheet.csv").status == 0
    blank = (tmp_path / "sheet.csv").read_bytes()
    assert read(blank.replace(b"+4,0", b"+4,3")) == (po.Pilot("=1+1", {"+4": 3}), po.Pilot("Zoë", {"+4": 3}))
    assert cli("sheet", "--out", tmp_path / "sheet.csv").status == 2
    assert (tmp_path / "sheet.csv").read_bytes() == blank


def test_text_stays_text_in_a_spreadsheet():
    row = {"a": "=1+1", "b": "@x", "c": "-x", "d": -0.5, "e": "+4", "f": 'a,"b"', "seat": 0}
    assert list(csv.reader(io.StringIO(csv_text([row]))))[1] == ["'=1+1", "'@x", "'-x", "-0.5", "+4", 'a,"b"', "1"]


SETUP = (
    'game = "heli-hopper"\ntrack = [1, 2, 3]\nstart = [0, '
    '1]\n[[pilots]]\nname = "a"\nlandings = { off = 2, "+4" = 3 }\n[[pilots]]\n'
)
OLDER = (
    'game = "hopp-older"\ncolours = [2, 2]\nnumber_die = [1, '
    '"arrow"]\npicks = ["best", "blind"]\nseconds_per_turn = 1.5\n'
)
SCRAPS = st.sampled_from(
    [
        b'"',
        b",",
        b"\n",
        b"\r",
        b"[",
        b"]",
        b"=",
        b"-",
        b"\0",
        b"9" * 5000,
        b"nan",
        b"1e999",
        b"true",
        b"{}",
        b"\xff\xfe",
    ]
)


@settings(max_examples=900)
@given(
    st.sampled_from([CLEAN, SETUP, OLDER]),
    st.lists(st.tuples(st.integers(0, 130), st.integers(0, 6), SCRAPS | st.binary(max_size=4)), max_size=3),
)
def test_damaged_files_are_read_or_refused(tmp_path_factory, text, damage):
    content = bytearray(text.encode())
    for place, length, scrap in damage:
        content[place : place + length] = scrap
    (path := tmp_path_factory.getbasetemp() / f"damaged-{hash(bytes(content))}").write_bytes(content)
    try:
        outcome = (po.HeliHopper(flights=path) if text == CLEAN else po.load(path)).players
    except po.InputError as error:
        outcome = str(error)
    assert outcome in range(2, 7) or (path.name in outcome and len(outcome) < 700)
