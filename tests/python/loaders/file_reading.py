"""Reads a file with no database, and writes workbooks to read."""

import io

import openpyxl

from loaders.files.formats import failing_as_file, sheets_in, unpacked
from loaders.files.lines import read_lines


def read_rows(folder, content, table, name="t.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with failing_as_file(name):
        return [
            tuple(row.values())
            for member in unpacked(path, name, folder)
            for sheet in sheets_in(*member, table, folder)
            for batch in read_lines(sheet, name, table)
            for row in batch.to_pylist()
        ]


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    return saved(book)


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
