"""How a file is read, in the form that an outside check asks for."""

from engine.reading import DataError, read_table
from engine.reading.problem import make_problem
from pages.common.wording.reading import note_text, refusal_text


def describe(column, values):
    summary = {"sum": float(values.sum())} if column.kind == "numeric" else {"levels": column.distinct}
    return {
        "name": column.name,
        "kind": column.kind,
        "identifier": column.identifier,
        "missing": column.missing,
    } | summary


def upload(path, target):
    try:
        table = read_table(path)
        problem = make_problem(table, target)
    except DataError as error:
        return {"refused": refusal_text(error)}
    return {
        "rows": len(table.frame),
        "notes": [note_text(note) for note in (*table.notes, *problem.notes)],
        "columns": [describe(column, table.frame[column.name]) for column in table.columns],
    }
