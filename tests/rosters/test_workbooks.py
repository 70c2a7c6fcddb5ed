import csv
import io
from datetime import date
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from tests.rosters.samples import CSV, TOML, checked, problems, saved, sheets

ROWS = [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in csv.reader(io.StringIO(CSV))]


def xlsx(folder, **tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        tab.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in rows:
            tab.append(row)
    book.save(folder / "a.xlsx")
    return folder / "a.xlsx"


def ods_cell(value):
    if isinstance(value, bytes):
        return value.decode()
    if value is None:
        return "<table:table-cell/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"


def ods(folder, **tabs):
    """As LibreOffice saves it, with the empty rest of each row and of each sheet spelt out. Bytes are XML."""
    rest = '<table:table-cell table:number-columns-repeated="1000"/></table:table-row>'
    tables = "".join(
        f'<table:table table:name="{title}" table:style-name="{"off" if title == "hidden" else "on"}">'
        + "".join(
            row.decode() if isinstance(row, bytes) else f"<table:table-row>{''.join(map(ods_cell, row))}{rest}"
            for row in rows
        )
        + f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table>'
        for title, rows in tabs.items()
    )
    with ZipFile(folder / "a.ods", "w", ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        file.writestr(
            "content.xml",
            '<office:document-content><style:style style:name="off" style:family="table">'
            '<style:table-properties table:display="false"/></style:style>'
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return folder / "a.ods"


both = pytest.mark.parametrize("workbook", [xlsx, ods])


@both
def test_a_workbook_gives_the_same_sheets_as_toml(tmp_path, workbook):
    assert sheets(workbook(tmp_path, gang=ROWS)) == sheets(saved(tmp_path, "b.toml", TOML))


@both
def test_the_table_may_stand_anywhere_under_a_title_and_on_a_later_sheet(tmp_path, workbook):
    rows = [[], [None, "The harbour gang"], [], *([None, *row] for row in ROWS)]
    roster = checked(workbook(tmp_path, plot=[["They meet at night."]], hidden=[["name"], ["Spy"]], gang=rows)).roster
    assert roster.sheets == sheets(saved(tmp_path, "b.toml", TOML))
    assert roster.notes == ()


@both
def test_a_second_sheet_of_combatants_is_skipped_with_a_note(tmp_path, workbook):
    path = workbook(tmp_path, gang=ROWS, police=[["name"], ["Constable"]])
    assert checked(path).roster.notes == (
        f'{path.name}: the sheet "police" was skipped. Only one sheet is read: "gang".',
    )


@both
def test_a_bad_cell_is_named_by_its_sheet_row_and_heading(tmp_path, workbook):
    path = workbook(tmp_path, gang=[[], ["name", "Str"], [], ["A", 12.5]], plot=[])
    assert problems(path)[0].startswith(f'{path.name}, sheet "gang", row 4, Str: `str` must be a whole number')


def test_a_cell_that_is_merged_over_rows_counts_in_each(tmp_path):
    clean = sheets(saved(tmp_path, "b.csv", "name,side,dex\nA,party,13\nB,party,12\nC,,11\n"))
    rows = [[], [None, "name", "side", "dex"], [None, "A", "party", 13], [None, "B", None, 12], [None, "C", None, 11]]
    book = openpyxl.load_workbook(path := xlsx(tmp_path, gang=rows))
    book["gang"].merge_cells("C3:C4")
    book.save(path)
    assert sheets(path) == clean
    rows[2][2] = ods_cell("party").replace(" ", ' table:number-rows-spanned="2" ', 1).encode()
    rows[3][2] = b"<table:covered-table-cell/>"
    assert sheets(ods(tmp_path, plot=[["At night"]], gang=rows)) == clean


def test_the_lock_file_of_a_workbook_that_is_open_is_passed_over(tmp_path):
    path = xlsx(tmp_path, gang=ROWS)
    assert sheets(path, saved(tmp_path, "~$a.xlsx", "Sam")) == sheets(path)


def test_ticks_and_percentages_are_read_as_they_show(tmp_path):
    path = xlsx(tmp_path, gang=[["name", "hidden", "physical reduction"], [47, True, 0.75]])
    assert sheets(path) == sheets(saved(tmp_path, "b.csv", "name,hidden,physical reduction\n47,yes,75"))


@pytest.mark.parametrize(("cell", "shown"), [("#REF!", "#REF!"), ("=10+5", "=10+5"), (date(2024, 1, 2), "2024-01-02")])
def test_an_error_a_formula_without_a_result_or_a_date_is_no_empty_cell(tmp_path, cell, shown):
    assert f'not "{shown}"' in problems(xlsx(tmp_path, gang=[["name", "str"], ["A", cell]]))[0]


def test_libreoffices_error_is_no_empty_cell(tmp_path):
    cell = (
        b'<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value="" '
        b'calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>'
    )
    assert 'not "#ERROR"' in problems(ods(tmp_path, gang=[["name", "str"], ["A", cell]]))[0]


@both
def test_a_workbook_that_was_cut_short_or_has_no_header_is_refused(tmp_path, workbook):
    path = workbook(tmp_path, gang=[["who"], ["A"]])
    assert "must have a `name` column" in problems(path)[0]
    assert "no whole workbook" in problems(saved(tmp_path, path.name, path.read_bytes()[:-60]))[0]


def repeated(rows, columns, text):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell office:value-type="string" '
        f'table:number-columns-repeated="{columns}"><text:p>{text}</text:p></table:table-cell></table:table-row>'
    ).encode()


VAST = {
    "a far cell": lambda folder: xlsx(folder, gang=[["name"], *[[]] * 5000, {"XFD": "x"}]),
    "one long text in many cells": lambda folder: xlsx(folder, gang=[["name"], *[["x" * 30_000] * 40] * 400]),
    "repeated cells": lambda folder: ods(folder, gang=[["name"], repeated(90_000, 1000, "x")]),
    "repeated text": lambda folder: ods(folder, gang=[["name"], repeated(900, 1000, "x" * 5000)]),
    "repeated spaces": lambda folder: ods(folder, gang=[["name"], repeated(1, 1, '<text:s text:c="2000000000"/>')]),
    "well packed": lambda folder: ods(folder, gang=[["name"], b" " * 11_000_000]),
}


@pytest.mark.parametrize("form", VAST)
def test_a_small_file_that_stands_for_a_vast_one_is_refused(tmp_path, form):
    assert "at most 1,000,000 cells" in problems(VAST[form](tmp_path))[0]
