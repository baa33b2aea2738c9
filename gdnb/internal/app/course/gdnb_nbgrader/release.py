"""Tries an assignment, records it in the gradebook, and writes the students' version."""

import re
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader import converters, utils
from nbgrader.api import (
    Comment,
    Grade,
    Gradebook,
    GradeCell,
    SolutionCell,
    SourceCell,
    SubmittedNotebook,
    TaskCell,
)
from traitlets.config import Config

from .converting import STAGED, convert
from .markers import name_for
from .marks import by_hand
from .records import CourseError, gradebook, teacher, update_record
from .source import Unmarked, complete, grade_id, is_test, read_notebook, same_answer
from .trial import try_out

KINDS = {GradeCell: utils.is_grade, SolutionCell: utils.is_solution, TaskCell: utils.is_task}
# How Jupyter, a browser, macOS and Windows name a copy.
COPY = re.compile(r"(.+?)(?:-Copy\d+| ?\(\d+\)| copy(?: \d+)?| - Copy)+")


def release(config: Config, assignment: str, recipe: str) -> None:
    """Leaves the students' version in STAGED."""
    sources: dict[str, NotebookNode] = {}
    strays = []
    for path in sorted(Path("source", assignment).glob("[!.]*.ipynb")):
        if (name := COPY.fullmatch(path.stem)) and path.with_stem(name[1]).exists():
            teacher.warning(f"warning: {path} is a copy of {name[1]}.ipynb, so it is left out")
            continue
        source = read_notebook(path)
        try:
            places = complete(source, str(path), config)
        except Unmarked as error:
            strays.append(error)
            teacher.warning(f"warning: {path} has no answer and no test, so it is left out")
            continue
        for other in [other for other in sources if tests_in(source) and tests_in(source) == tests_in(sources[other])]:
            raise CourseError(f"{path} has the same tests as {other}.ipynb, which would double the points: remove one")
        try_out(source, places, path.parent, config)
        sources[path.stem] = source
    if not sources:
        raise CourseError("\n".join(map(str, strays)))
    with gradebook(config) as book:
        recorded = book.update_or_create_assignment(assignment)
        if recorded.submissions:
            reshape(book, recorded, sources)
        update_record(book, recorded, recipe="")
    staged = STAGED + "/release"
    convert(converters.GenerateAssignment, config, assignment, ".", list(sources), release_directory=staged)
    with gradebook(config) as book:
        update_record(book, book.find_assignment(assignment), recipe=recipe)


def tests_in(nb: NotebookNode) -> list[str]:
    return [cell.source for cell in nb.cells if is_test(cell)]


def reshape(book: Gradebook, assignment: Any, sources: dict[str, NotebookNode]) -> None:
    """Adds and removes cells in the gradebook, which nbgrader refuses to do once it holds submissions."""
    for notebook in list(assignment.notebooks):
        source = sources.get(notebook.name, NotebookNode(cells=[]))
        follow_renamed_answers(notebook, source)
        for row in [*notebook.grade_cells, *notebook.solution_cells, *notebook.task_cells]:
            if not any(grade_id(cell) == row.name and KINDS[type(row)](cell) for cell in source.cells):
                remove_cell(book, row)
        for row in notebook.source_cells:
            if row.name not in map(grade_id, filter(is_recorded, source.cells)):
                book.db.delete(row)
    book.db.commit()  # only now that nothing is refused
    for name in {notebook.name for notebook in assignment.notebooks} - sources.keys():
        book.remove_notebook(name, assignment.name)
    for name in sorted(sources.keys() - {notebook.name for notebook in assignment.notebooks}):
        teacher.warning(f"warning: source/{assignment.name}/{name}.ipynb is new, and work that lacks it gets 0 for it")
        notebook = book.add_notebook(name, assignment.name)
        book.db.add_all([SubmittedNotebook(notebook=notebook, assignment=s) for s in assignment.submissions])
        book.db.commit()
    for notebook in assignment.notebooks:
        for cell in filter(is_recorded, sources[notebook.name].cells):
            add_cell(book, notebook, cell)


def is_recorded(cell: NotebookNode) -> bool:
    return bool(utils.is_locked(cell) or any(is_kind(cell) for is_kind in KINDS.values()))


def follow_renamed_answers(notebook: Any, source: NotebookNode) -> None:
    for row in notebook.source_cells:
        name = "" if row.name in map(grade_id, source.cells) else same_answer(row.name, row.source or "", source)
        if name and name not in [other.name for other in notebook.source_cells]:
            for renamed in [*(cell for cell in notebook.solution_cells if cell.name == row.name), row]:
                renamed.name = name


def remove_cell(book: Gradebook, row: Any) -> None:
    entries = [*(row.grades or []), *(row.comments or [])]
    if marked := sorted({entry.student.id for entry in entries if by_hand(entry)}):
        raise CourseError(
            f'source/{row.assignment.name}/{row.notebook.name}.ipynb no longer has the cell "{name_for(row.name)}",'
            f" which would lose the marks or comments that you entered for {', '.join(marked)}:"
            " put it back, or clear them in Formgrader"
        )
    for entry in [*entries, row]:
        book.db.delete(entry)


def add_cell(book: Gradebook, notebook: Any, cell: NotebookNode) -> None:
    """Makes the rows that are missing. nbgrader then fills them in."""
    name, rows = grade_id(cell), []
    if name not in [row.name for row in notebook.source_cells]:
        book.db.add(SourceCell(name=name, notebook=notebook, cell_type=cell.cell_type, source=cell.source))
    for kind, is_kind in KINDS.items():
        if is_kind(cell) and not book.db.query(kind).filter_by(name=name, notebook_id=notebook.id).count():
            points = {} if kind is SolutionCell else {"max_score": 0, "cell_type": cell.cell_type}
            rows.append(kind(name=name, notebook=notebook, **points))
            book.db.add(rows[-1])
    book.db.flush()
    for row in rows:
        for entry in {GradeCell: [Grade], SolutionCell: [Comment], TaskCell: [Grade, Comment]}[type(row)]:
            book.db.add_all([entry(cell_id=row.id, notebook_id=submitted.id) for submitted in notebook.submissions])
