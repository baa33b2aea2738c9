"""A student's feedback page, and the table of grades."""

import csv
import os
import re
from pathlib import Path
from typing import Any

import jinja2
import mistune
from markupsafe import Markup, escape
from nbconvert.exporters import Exporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.plugins import ExportPlugin
from nbgrader.preprocessors import NbGraderPreprocessor

from .markers import name_for
from .records import Resources, gradebook, record_of
from .source import grade_id, is_test

COLUMNS = ["assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"]
COLUMNS += ["raw_score", "late_submission_penalty", "score", "max_score"]
PAGES = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True)
INLINE_PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
PICTURE_LINK = re.compile(r"!\[[^\]\n]*\]\((?:attachment|data):[^)]*\)")


def shown_by(cell: NotebookNode) -> str:
    """A cell's displays as text. A test that failed shows no ✓ for its earlier checks."""
    texts = [out.data.get("text/plain", "") for out in cell.get("outputs", []) if out.output_type == "display_data"]
    failed = is_test(cell) and cell.metadata.get("gdnb", {}).get("reason")
    return "\n".join(text for text in texts if not (failed and text.startswith("✓"))).strip()


def printed_by(cell: NotebookNode) -> str:
    """A stack trace is left out. It has the teacher's paths, and lines of a file that the student never saw."""
    text = "".join(out.text for out in cell.get("outputs", []) if out.output_type == "stream")
    text = re.sub(r"\x1b\[[0-9;]*m|(?<!\S)/\S*/gonb_\w+/", "", text)
    if cell.metadata.get("gdnb", {}).get("reason"):
        text = re.sub(r"(?ms)^panic: [^\n]*\n(?:[^\n]+\n)*\ngoroutine \d+ .*", "", text)
    return text.strip()


def pictures_in(cell: NotebookNode) -> list[str]:
    attachments = cell.get("attachments", {}).values()
    pasted = [f"data:{kind};base64,{data}" for forms in attachments for kind, data in forms.items()]
    return INLINE_PICTURE.findall(" ".join([*pasted, cell.source])) if cell.cell_type == "markdown" else []


class CommentRenderer(mistune.HTMLRenderer):
    """Marks each formula, which gdnb then turns into MathML."""

    def inline_math(self, text: str) -> str:
        return f'<span class="math">${escape(text)}$</span>'

    def block_math(self, text: str) -> str:
        return f'<span class="math">$${escape(text)}$$</span>'


def as_html(comment: str) -> Markup:
    render = mistune.create_markdown(hard_wrap=True, renderer=CommentRenderer(escape=True), plugins=["math", "table"])
    return Markup(render(comment))


PAGES.filters["markdown"] = as_html
PAGES.filters |= {"shown": shown_by, "printed": printed_by, "pictures": pictures_in, "name": name_for}
PAGES.filters["without_pictures"] = lambda text: PICTURE_LINK.sub("", text).strip()


class AddGrades(NbGraderPreprocessor):
    """In place of nbgrader's GetGrades, which says neither where a score came from nor how late the work was."""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        names = resources["nbgrader"]
        with gradebook(self.config, names["db_url"]) as book:
            notebook = book.find_submission_notebook(names["notebook"], names["assignment"], names["student"])
            grades = {grade.name: grade for grade in notebook.grades}
            comments = {comment.name: comment for comment in notebook.comments}
            for cell in nb.cells:
                if grade := grades.get(grade_id(cell)):
                    cell.metadata.nbgrader.update(score=grade.score, points=grade.max_score, auto=grade.auto_score)
                    cell.metadata.nbgrader.update(manual=grade.manual_score, extra=grade.extra_credit)
                if comment := comments.get(grade_id(cell)):
                    cell.metadata.nbgrader.comment = comment.manual_comment
            penalty = notebook.late_submission_penalty or 0
            names |= {"score": notebook.score - penalty, "max_score": notebook.max_score, "late_penalty": penalty}
            names |= {"late": record_of(book, notebook.assignment).get("late"), "waits": notebook.needs_manual_grade}
        return nb, resources


class FeedbackExporter(Exporter):
    """Shows a student's code and output as text. nbgrader's own page needs the network, runs
    any script in a submission, and prints the hidden tests, which may hold a solution."""

    file_extension = ".html"

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> tuple[str, Resources]:
        nb, resources = super().from_notebook_node(nb, resources, **options)
        return PAGES.get_template("feedback.html.j2").render(nb=nb, result=resources["nbgrader"]), resources


class GradesExport(ExportPlugin):
    """nbgrader's columns. Its own exporter quotes nothing, so a comma in a name shifts the scores."""

    def export(self, book: Gradebook, ungraded: dict[str, list[str]] | None = None) -> None:
        path = self.to or "grades.csv"
        assignments = [a for a in book.assignments if a.notebooks and a.name in (self.assignment or [a.name])]
        students = [student for student in book.students if student.id in (self.student or [student.id])]
        with open(path + ".part", "w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(COLUMNS)
            for assignment in sorted(assignments, key=lambda assignment: assignment.name):
                for student in sorted(students, key=lambda student: student.id):
                    is_graded = student.id not in (ungraded or {}).get(assignment.name, [])
                    writer.writerow(map(as_text, grade_row(book, assignment, student, is_graded)))
        os.replace(path + ".part", path)


def grade_row(book: Gradebook, assignment: Any, student: Any, is_graded: bool) -> list[Any]:
    try:
        submission = book.find_submission(assignment.name, student.id)
        time, raw, penalty = submission.timestamp, submission.score, submission.late_submission_penalty
    except MissingEntry:
        time, raw, penalty = None, 0.0, 0.0
    who = [student.id, student.last_name, student.first_name, student.email]
    scores = [round(score, 6) if is_graded else None for score in (raw, penalty, max(0.0, raw - penalty))]
    return [assignment.name, assignment.duedate, time, *who, *scores, assignment.max_score]


def as_text(value: Any) -> Any:
    """Keeps a spreadsheet from taking a name for a formula."""
    return "'" + value if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
