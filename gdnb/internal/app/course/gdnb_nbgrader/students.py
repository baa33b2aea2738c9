"""Who the students are, whatever their folders are called."""

import re
import shutil
import unicodedata
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.preprocessors import NbGraderPreprocessor
from traitlets.config import Config

from .deadlines import RECEIPT
from .records import (
    Resources,
    collected,
    folder_of,
    gradebook,
    record_of,
    teacher,
    update_record,
)
from .work import is_students

CARD = ".student.json"
GRADED = ".graded"  # beside a graded notebook: the sum of the assignment, then that of the work
PERSONAL = "check.Personal"
ANOTHER_NAME = "someone else's numbers"  # its verdict on a name that is not the student's


def card(student: str) -> dict[str, Any]:
    return collected(Path("submitted", student, CARD))


def names_of(student: Any) -> list[str]:
    """All that a student may call themselves in a question with personal numbers."""
    full_name = f"{student.first_name or ''} {student.last_name or ''}".strip()
    names = [student.id, student.email, student.lms_user_id, full_name, *card(student.id).values()]
    spellings = [unicodedata.normalize("NFC", name) for name in names if name]
    return list(dict.fromkeys([*spellings, *map(unaccented, spellings)]))


def unaccented(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


def names_in_question(submission: Any) -> list[str]:
    """In a group's work, any member's name will do."""
    members = collected(folder_of("submitted", submission) / RECEIPT).get("members", [])
    return [*names_of(submission.student), *members]


def written_in(nb: NotebookNode, names: list[str]) -> list[str]:
    """The strings in the student's code that are one of the names. Canvas drops accents, or accented letters."""

    def words(name: str) -> list[str]:
        return re.findall(r"[^\W_]+", name.lower())

    def forms(name: str) -> set[str]:
        spellings = [words(name), words(unaccented(name)), words(re.sub(r"[^\x00-\x7f]", "", name))]
        return {"".join(parts[i:] + parts[:i]) for parts in spellings for i in range(len(parts))}

    known = {"".join(words(name)) for name in names}
    code = "\n".join(cell.source for cell in nb.cells if cell.cell_type == "code" and is_students(cell))
    return [text for text in dict.fromkeys(re.findall(r'"([^"\n]{1,100})"', code)) if forms(text) & known]


def own_names(config: Config, graded: dict[str, str], nb: NotebookNode) -> list[str]:
    with gradebook(config, graded["db_url"]) as book:
        names = names_in_question(book.find_submission(graded["assignment"], graded["student"]))
    return names + written_in(nb, names)


class ReviewNames(NbGraderPreprocessor):
    """An answer under a name that is neither the student's nor a classmate's is for the teacher to mark."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        graded = resources["nbgrader"]
        for cell in [cell for cell in nb.cells if cell.metadata.get("gdnb", {}).get("reason") == ANOTHER_NAME]:
            with gradebook(self.config, graded["db_url"]) as book:
                others = [name for other in book.students if other.id != graded["student"] for name in names_of(other)]
            if not set(written_in(nb, others)) - set(own_names(self.config, graded, nb)):
                advice = "The class list does not have this name, so the teacher will mark the answer."
                cell.metadata.gdnb.update(for_teacher=True, reason="name not known", advice=advice)
                cell.outputs = [out for out in cell.outputs if out.output_type == "error"]
        return nb, resources


def enrol(config: Config, handed_in: dict[str, dict[str, str]]) -> None:
    """handed_in has the sum of each student's work, by assignment.

    Left to nbgrader, two gradings at once could both add a student, and one with no work would get no row.
    """
    with gradebook(config) as book:
        known = {student.id: student for student in book.students}
        for name in handed_in:
            student, details = known.get(name) or book.add_student(name), card(name)
            student.email = student.email or details.get("email")
            student.lms_user_id = student.lms_user_id or details.get("canvas_id")
            if "name" in details and not student.first_name and student.last_name in (None, "", details["name"]):
                student.last_name, student.first_name = last_and_first(details["name"])
        for old in [student for name, student in known.items() if name not in handed_in]:
            if new := renamed(book, old, handed_in):
                merge(book, old, book.find_student(new))


def last_and_first(name: str) -> tuple[str, str]:
    """Formgrader shows "Last, First", with "None" for a part that is not there."""
    if ", " in name:
        last, _, first = name.partition(", ")
    else:
        first, _, last = name.rpartition(" ")
    return last, first


def renamed(book: Gradebook, old: Any, handed_in: dict[str, dict[str, str]]) -> str:
    """The one folder with the address or work of a student whose own folder is gone, and no grade for that work."""
    sums = {s.assignment.name: graded_work(book, s) for s in old.submissions}

    def matches(name: str) -> bool:
        new = book.find_student(name)
        details = [(old.lms_user_id, new.lms_user_id), (old.email, new.email)]
        same_work = any(handed_in[name].get(assignment) == work for assignment, work in sums.items())
        same = next((was == now for was, now in details if was and now), same_work)
        return same and not any(s.assignment.name in sums for s in new.submissions)

    found = [name for name in handed_in if matches(name)]
    return found[0] if len(found) == 1 else ""


def graded_work(book: Gradebook, submission: Any) -> str:
    return str(record_of(book, submission).get("stamp") or graded_file(submission))[-24:]


def graded_file(submission: Any) -> str:
    path = folder_of("autograded", submission) / GRADED
    return path.read_text("ascii", "replace") if path.exists() else ""


def merge(book: Gradebook, old: Any, new: Any) -> None:
    teacher.warning(f"submitted/{old.id} is taken to be renamed to submitted/{new.id}, which keeps its marks")
    for assignment in book.assignments:
        if old.id in (waiting := record_of(book, assignment).get("extensions", {})):
            waiting[new.id] = waiting.pop(old.id)
            update_record(book, assignment, extensions=waiting)
    for submission in list(old.submissions):
        graded, moved = folder_of("autograded", submission), Path("autograded", new.id, submission.assignment.name)
        if graded.exists() and not moved.exists():
            moved.parent.mkdir(exist_ok=True)
            graded.rename(moved)
        submission.student = new
    for field in ("first_name", "last_name", "email", "lms_user_id"):
        setattr(new, field, getattr(new, field) or getattr(old, field))
    for results in ("autograded", "feedback"):
        shutil.rmtree(Path(results, old.id), ignore_errors=True)
    book.db.delete(old)
    book.db.commit()
