"""Keeps each mark and comment that the teacher gave by hand with the work that it was given for."""

from typing import Any

from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.api import Grade, Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets.config import Config

from .deadlines import apply_deadline
from .markers import name_for
from .records import (
    Resources,
    folder_of,
    gradebook,
    record_of,
    teacher,
    title_of,
    update_record,
)
from .source import grade_id, is_test, read_notebook
from .work import is_same_answer, work_in

FIELDS = ("manual_score", "extra_credit", "manual_comment")


def by_hand(*entries: Any) -> dict[str, Any]:
    """What the teacher has entered in some of nbgrader's grades and comments."""
    values = {field: getattr(entry, field) for entry in entries for field in FIELDS if hasattr(entry, field)}
    return {field: value for field, value in values.items() if value or field == "manual_score" and value is not None}


def in_words(name: str, values: dict[str, Any]) -> str:
    forms = {"manual_score": "mark of {:g}", "extra_credit": "extra credit of {:g}", "manual_comment": "comment"}
    return " and ".join(forms[field].format(value) for field, value in values.items()) + f' for "{name_for(name)}"'


def note_unrecorded_work(book: Gradebook, submission: Any) -> None:
    """If a gradebook does not say what was graded, the graded notebook does, unless it is the newer of the two."""
    for notebook in submission.notebooks:
        path = folder_of("autograded", submission) / f"{notebook.name}.ipynb"
        unrecorded = "work" not in record_of(book, notebook) and by_hand(*notebook.grades, *notebook.comments)
        if unrecorded and path.exists() and "files" not in (work := work_in(read_notebook(path))):
            update_record(book, notebook, work=work)


class ReviewMarks(NbGraderPreprocessor):
    """Sets aside the marks for work that has changed, and brings back those for work that has returned."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        names = resources["nbgrader"]
        with gradebook(self.config, names["db_url"]) as book:
            review(book, book.find_submission_notebook(names["notebook"], names["assignment"], names["student"]), nb)
        return nb, resources


def review(book: Gradebook, notebook: Any, nb: NotebookNode) -> None:
    """A mark is recorded as its cell's name, its values, and the work that was graded when it was entered."""
    record, title, work = record_of(book, notebook), title_of(notebook.assignment), work_in(nb)
    aside, standing = set_aside(record), {}
    for cell in filter(grade_id, nb.cells):
        name = grade_id(cell)
        entries = [entry for entry in [*notebook.grades, *notebook.comments] if entry.name == name]
        values, mark = by_hand(*entries), record.get("standing", {}).get(name)
        if not mark or mark["values"] != values:
            mark = {"name": name, "values": values, "work": record.get("work", work)}
        if values and is_same_answer(cell, mark["work"], work):
            standing[name] = mark
            if "manual_score" in values and (result := new_result(cell, entries)):
                given = in_words(name, values)
                teacher.warning(f"{title}: your {given} stands, though the test now {result} this work")
            continue
        if values:
            aside.append(mark)
            enter(entries, dict.fromkeys(FIELDS))
            teacher.warning(f"{title}: the work has changed, so your {in_words(name, values)} no longer applies")
        if returned := [mark for mark in aside if mark["name"] == name and is_same_answer(cell, mark["work"], work)]:
            mark = standing[name] = returned[-1]
            aside.remove(mark)
            enter(entries, mark["values"])
            teacher.warning(f"{title}: the work is as it was, so your {in_words(name, mark['values'])} applies again")
    update_record(book, notebook, work=work, aside=aside, standing=standing)


def set_aside(record: dict[str, Any]) -> list[dict[str, Any]]:
    """An older gradebook has, under "for", the cell's name and one sum of its work."""
    marks = []
    for mark in record.get("aside", []):
        if old := mark.get("for"):
            work = {"parts": {old["name"]: old["work"] or ""}}
            marks.append({"name": old["name"], "values": mark["values"], "work": work})
        else:
            marks.append(mark)
    return marks


def new_result(cell: NotebookNode, entries: list[Any]) -> str:
    """Returns "passes" or "fails" if a test's result is not what the gradebook has."""
    scores = [entry.auto_score for entry in entries if isinstance(entry, Grade) and entry.max_score]
    if not is_test(cell) or not scores or scores[0] is None:
        return ""
    passes = not cell.metadata.gdnb.reason
    return "" if passes == (scores[0] > 0) else "passes" if passes else "fails"


def enter(entries: list[Any], values: dict[str, Any]) -> None:
    for entry in entries:
        for field, value in values.items():
            if hasattr(entry, field):
                setattr(entry, field, value)


def earlier_marks(book: Gradebook, notebook: Any) -> list[str]:
    notes = []
    for mark in set_aside(record_of(book, notebook)):
        comment = f": “{mark['values']['manual_comment']}”" if "manual_comment" in mark["values"] else "."
        notes.append(f"Earlier work had your {in_words(mark['name'], mark['values'])}{comment}")
    return notes


class SettleScores(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        names = resources["nbgrader"]
        blank = {grade_id(cell) for cell in nb.cells if utils.is_solution(cell) and not cell.source.strip()}
        for_teacher = {grade_id(cell) for cell in nb.cells if cell.metadata.get("gdnb", {}).get("for_teacher")}
        with gradebook(self.config, names["db_url"]) as book:
            notebook = book.find_submission_notebook(names["notebook"], names["assignment"], names["student"])
            for grade in notebook.grades:
                if grade.name in blank:  # nbgrader knows only an untouched answer for none
                    grade.auto_score = 0
                if grade.name in for_teacher:
                    grade.auto_score = None
            settle(book, notebook.assignment, self.config)
        return nb, resources


def settle(book: Gradebook, submission: Any, config: Config) -> str:
    """Brings a score up to date with all but the work itself. Returns any doubt about its time."""
    for notebook in submission.notebooks:
        capped = record_of(book, notebook).get("capped", {})
        for grade in notebook.grades:
            given, cap = capped.pop(grade.name, (None, None))
            if grade.manual_score != cap:  # marked afresh since
                given = grade.manual_score
            if given is not None and given > grade.max_score:
                capped[grade.name] = [given, grade.max_score]
                if cap != grade.max_score:
                    mark = in_words(grade.name, {"manual_score": given})
                    teacher.warning(
                        f"{title_of(submission)}: your {mark} counts as {grade.max_score:g}, all that it is worth"
                    )
            grade.manual_score = given and min(given, grade.max_score)
            grade.auto_score = grade.auto_score and min(grade.auto_score, grade.max_score)
            grade.needs_manual_grade = grade.manual_score is None and grade.auto_score is None
        update_record(book, notebook, capped=capped)
    book.db.commit()  # the sums are the database's
    return apply_deadline(book, submission, config)
