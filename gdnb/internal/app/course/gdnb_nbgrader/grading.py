"""Grades one submission, and reports on them all."""

import shutil
from pathlib import Path
from typing import Any

from nbgrader import converters
from nbgrader.api import Gradebook
from traitlets.config import Config

from .autograde import autograde
from .converting import convert
from .deadlines import extend, extensions
from .markers import name_for
from .marks import earlier_marks, settle
from .records import folder_of, gradebook, record_of, teacher, title_of, update_record
from .reports import GradesExport
from .source import grade_id, header_and_footer, is_test, read_notebook
from .students import GRADED, PERSONAL, graded_file, names_in_question
from .times import course_zone, now
from .upgrades import what_would_change


def survey(config: Config) -> dict[str, Any]:
    """What the gradebook holds, from which gdnb tells what needs doing."""
    course_zone(config)  # a wrong one is told of once, and not for each submission
    with gradebook(config) as book:
        released = [assignment for assignment in book.assignments if assignment.notebooks]
        for assignment in [assignment for assignment in released if not assignment.duedate]:
            for student in extensions(book, assignment):  # nbgrader fails on these
                teacher.warning(
                    f"warning: {assignment.name} has no due date, so the extension for {student} is dropped"
                )
                extend(book, assignment, student, None)
        return {
            "recipes": {a.name: record_of(book, a).get("recipe", "") for a in released},
            "origins": {a.name: {s.student_id: origin_of(book, s) for s in a.submissions} for a in released},
            "students": {
                s.id: {
                    "name": f"{s.first_name or ''} {s.last_name or ''}".strip(),
                    "email": s.email,
                    "canvas_id": s.lms_user_id,
                }
                for s in book.students
            },
            "shared": [path for path in header_and_footer(config) if path],
        }


def origin_of(book: Gradebook, submission: Any) -> dict[str, Any]:
    """What a submission's grade was made from, if the gradebook and the graded notebook agree on that."""
    record = record_of(book, submission)
    same_student = not record.get("names") or record["names"] == names_in_question(submission)
    if not same_student or record.get("stamp") != graded_file(submission):
        return {}
    return {"stamp": record["stamp"], "gradedBy": record.get("graded_by"), "comparedBy": record.get("compared_by")}


def grade(config: Config, assignment: str, student: str, stamp: str, grader: str) -> str:
    """Returns the score, in words."""
    with gradebook(config) as book:
        earlier = [s for s in book.find_assignment(assignment).submissions if s.student_id == student]
        before = record_of(book, earlier[0]).get("told") or score_in_words(book, earlier[0]) if earlier else ""
    sources = autograde(config, assignment, student)
    with gradebook(config) as book:
        submission = book.find_submission(assignment, student)
        (folder_of("autograded", submission) / GRADED).write_text(stamp)
        personal = any(PERSONAL in cell.source for source in sources for cell in source.cells)
        names = names_in_question(submission) if personal else []
        score = score_in_words(book, submission)
        update_record(book, submission, stamp=stamp, names=names, told=score)
        update_record(book, submission, graded_by=grader, compared_by=grader)
        return score if before in ("", score) else f"{score} (it was {before})"


def score_in_words(book: Gradebook, submission: Any) -> str:
    penalty = submission.late_submission_penalty
    words = f"{max(0, submission.score - penalty):g} of {submission.max_score:g}"
    if record_of(book, submission).get("is_late"):
        words += f", after {penalty:g} off for lateness" if penalty else ", late"
    return words + (", and waits for your marks" if submission.needs_manual_grade else "")


def report(config: Config, ungraded: dict[str, list[str]]) -> dict[str, Any]:
    """Writes the feedback pages and grades.csv, and returns what the class page shows.

    ungraded has, by assignment, the students whose present work has no grade.
    """
    results, warnings, still_open = [], [], {}
    with gradebook(config) as book:
        for assignment in book.assignments:
            doubts: dict[str, list[str]] = {}
            passed_over = ungraded.get(assignment.name, [])
            for student in passed_over:
                shutil.rmtree(Path("feedback", student, assignment.name), ignore_errors=True)
            for submission in [s for s in assignment.submissions if s.student_id not in passed_over]:
                if doubt := settle(book, submission, config):
                    doubts.setdefault(doubt, []).append(submission.student_id)
                if (score := score_in_words(book, submission)) != record_of(book, submission).get("told", score):
                    teacher.info(f"  {title_of(submission)}: now {score}")
                    update_record(book, submission, told=score)
                    book.db.commit()
                if warning := what_would_change(book, submission):
                    warnings.append(warning)
                results += feedback(book, submission, config)
            warnings += [f"in {assignment.name}, {doubt}: {', '.join(sorted(who))}" for doubt, who in doubts.items()]
            if due := assignment.duedate:
                extended = {student: due + extra for student, extra in extensions(book, assignment).items()}
                deadlines = {"": due} | extended
                still_open[assignment.name] = [student for student, deadline in deadlines.items() if deadline > now()]
        GradesExport(to="grades.csv").export(book, ungraded)
    return {"results": results, "warnings": warnings, "open": still_open}


def feedback(book: Gradebook, submission: Any, config: Config) -> list[dict[str, Any]]:
    assignment, student, folder = submission.assignment.name, submission.student_id, folder_of("autograded", submission)
    graded = [notebook for notebook in submission.notebooks if (folder / f"{notebook.name}.ipynb").exists()]
    if graded:
        convert(converters.GenerateFeedback, config, assignment, student, [notebook.name for notebook in graded])
    results = []
    for notebook in graded:
        nb = read_notebook(folder / f"{notebook.name}.ipynb")
        tests = [cell for cell in nb.cells if is_test(cell)]
        penalty = notebook.late_submission_penalty or 0
        notes = [record_of(book, submission).get("late"), penalty and f"That cost {penalty:g}."]
        notes += [*nb.metadata.get("gdnb", {}).get("notes", []), *earlier_marks(book, notebook)]
        results.append({
            "assignment": assignment,
            "notebook": notebook.name,
            "student": student,
            "score": max(0.0, notebook.score - penalty),
            "max": notebook.max_score,
            "waits": notebook.needs_manual_grade,
            "tests": [
                {"name": name_for(grade_id(test)), "reason": test.metadata.get("gdnb", {}).get("reason", "")}
                for test in tests
            ],
            "notes": [note for note in notes if note],
        })  # fmt: skip
    return results
