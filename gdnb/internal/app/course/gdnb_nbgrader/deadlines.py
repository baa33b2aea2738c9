"""Due dates, extensions and penalties, all kept in nbgrader's own fields."""

import json
import math
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any

from dateutil import tz
from nbgrader.api import Gradebook
from nbgrader.plugins import LateSubmissionPlugin
from nbgrader.preprocessors import AssignLatePenalties
from traitlets import Float
from traitlets.config import Config

from .records import (
    CourseError,
    collected,
    folder_of,
    gradebook,
    record_of,
    update_record,
)
from .times import course_zone, duration, local, read_time

TIMESTAMP = "timestamp.txt"
RECEIPT = ".collected.json"
EXAMPLE = '"2026-10-05 23:59" or "2026-10-05 23:59 Europe/Berlin"'
Lateness = tuple[float | None, str]  # in seconds, or None if there is no telling; and in words


class LatePenalty(LateSubmissionPlugin):
    percent_per_day = Float(0, min=0, max=100, help="The share of the score lost for each day begun.").tag(config=True)

    def late_submission_penalty(self, student_id: str, score: float, total_seconds_late: float) -> Any:
        if self.penalty_method == "none" and self.percent_per_day:
            return round(score * self.percent_per_day / 100 * math.ceil(total_seconds_late / 86400), 6)
        return super().late_submission_penalty(student_id, score, total_seconds_late)


def penalty_plugin(config: Config) -> Any:
    return AssignLatePenalties(config=config).plugin_class(config=config)


def extensions(book: Gradebook, assignment: Any) -> dict[str, timedelta]:
    """nbgrader keeps an extension with the submission. Until there is a submission, it waits in the record."""
    recorded = record_of(book, assignment).get("extensions", {})
    waiting = {student: timedelta(seconds=seconds) for student, seconds in recorded.items()}
    return waiting | {s.student_id: s.extension for s in assignment.submissions if s.extension}


def due(config: Config, name: str, student: str, when: str) -> list[str]:
    """Sets the assignment's due date, or the student's own, unless when is empty. Returns how they then stand."""
    zone = course_zone(config)
    with gradebook(config) as book:
        assignment = book.update_or_create_assignment(name)
        if when:
            try:
                time = None if when.lower() == "none" else read_time(when, zone)
            except (ValueError, OverflowError) as error:
                raise CourseError(f'"{when}" is no time ({error}): write it as {EXAMPLE}') from error
            if student:
                extend(book, assignment, student, time)
            else:
                for extended in extensions(book, assignment) if time is None else ():
                    extend(book, assignment, extended, None)
                assignment.duedate = time
        if not assignment.duedate:
            return [f"{name} has no due date"]
        lines = [f"{name} is due {local(assignment.duedate, zone)}, and {penalty_in_words(config)}"]
        for who, extra in sorted(extensions(book, assignment).items()):
            lines.append(f"  {who} has until {local(assignment.duedate + extra, zone)}")
        return lines


def extend(book: Gradebook, assignment: Any, student: str, time: datetime | None) -> None:
    if time and not assignment.duedate:
        raise CourseError(f"{assignment.name} has no due date to extend: set one first, without --student")
    if time and time <= assignment.duedate:
        raise CourseError(f"that is no extension, for it is not after the due date of {assignment.name}")
    extension = time - assignment.duedate if time else None
    waiting = record_of(book, assignment).get("extensions", {})
    waiting.pop(student, None)
    if submission := next((s for s in assignment.submissions if s.student_id == student), None):
        submission.extension = extension
    elif extension:
        waiting[student] = extension.total_seconds()
    update_record(book, assignment, extensions=waiting)


def penalty_in_words(config: Config) -> str:
    plugin = penalty_plugin(config)
    if type(plugin) is not LatePenalty:
        return f"{type(plugin).__name__} sets the penalty"
    if plugin.penalty_method == "zero":
        return "late work gets 0"
    if plugin.percent_per_day:
        return f"late work loses {plugin.percent_per_day:g}% of its score for each day begun"
    return "late work loses nothing until you set c.LatePenalty.percent_per_day in nbgrader_config.py"


def apply_deadline(book: Gradebook, submission: Any, config: Config) -> str:
    """Sets the submission's time and penalty from how things stand. Returns any doubt about whether it was late."""
    assignment, folder, zone = submission.assignment, folder_of("submitted", submission), course_zone(config)
    if not folder.exists():
        return ""
    if granted := record_of(book, assignment).get("extensions", {}).get(submission.student_id):
        submission.extension = timedelta(seconds=granted)
    receipt = collected(folder / RECEIPT)
    submission.timestamp, fault = handed_in_at(folder, zone)
    if (folder / TIMESTAMP).exists() and not fault:  # the teacher's own word
        receipt = {"extended": receipt["extended"]} if "extended" in receipt else {}
    by_clock, words = lateness_by_clock(submission, receipt, zone)
    seconds, words = lateness_by_system(submission, receipt, zone) or (by_clock, words)
    plugin = penalty_plugin(config)
    for notebook in submission.notebooks:
        penalty = plugin.late_submission_penalty(submission.student_id, notebook.score, seconds) if seconds else None
        notebook.late_submission_penalty = penalty and min(max(penalty, 0), notebook.score)
    update_record(book, submission, late=words, is_late=bool(seconds))
    book.db.commit()
    if seconds is None:
        return f"no penalty is given to those who may be late, since {fault or 'there is no ' + TIMESTAMP}"
    if submission.timestamp and assignment.duedate and bool(seconds) != bool(by_clock):
        verdict = "late" if seconds else "on time"
        return f"the work counts as {verdict}, as {receipt['system']} says, and not by your deadline"
    return ""


def handed_in_at(folder: Path, zone: tzinfo) -> tuple[datetime | None, str]:
    """The time of some work, if it is known, and any fault in its timestamp.txt."""
    receipt = collected(folder / RECEIPT)
    time = read_time(receipt["time"], zone) if "time" in receipt else None
    if not (folder / TIMESTAMP).exists():
        return time, ""
    content = (folder / TIMESTAMP).read_bytes()[:200]
    try:
        return read_time(content.decode(json.detect_encoding(content)), tz.UTC), ""
    except (ValueError, OverflowError) as error:
        return time, f"{TIMESTAMP} holds no time ({error})"


def lateness_by_system(submission: Any, receipt: dict[str, Any], zone: tzinfo) -> Lateness | None:
    """Canvas and Moodle know each student's deadline and zone. Only an extension given here lessens what they say."""
    by_clock, words = lateness_by_clock(submission, receipt, zone)
    if receipt.get("on_time") or receipt.get("system") == "Canvas" and not receipt.get("late"):
        return 0, words if by_clock == 0 else ""
    if not receipt.get("late"):
        return None
    seconds = receipt.get("late_by")
    if seconds is None and (by_clock or submission.extension):
        return None
    if seconds is None:
        return 1, f"Late by an unknown time, which counts as under a day, says {receipt['system']}."
    if submission.extension:
        if "extended" not in receipt:  # else the system has allowed for it
            seconds = max(0, seconds - submission.extension.total_seconds())
        if by_clock is not None and by_clock <= seconds:
            return None
    if not seconds:
        return 0, "On time, with an extension."
    return seconds, f"Late by {duration(seconds)}, says {receipt['system']}."


def lateness_by_clock(submission: Any, receipt: dict[str, Any], zone: tzinfo) -> Lateness:
    time, deadline = submission.timestamp, submission.assignment.duedate and submission.duedate
    if not deadline:
        return 0, ""
    if "extended" in receipt:
        deadline = max(deadline, read_time(receipt["extended"], zone))
    if time:
        seconds = max(0.0, (time - deadline).total_seconds())
        state = f"Late by {duration(seconds)}" if seconds else "On time, with an extension"
        words = f"{state}: handed in {local(time, zone)}, due {local(deadline, zone)}."
        return seconds, words if seconds or time > submission.assignment.duedate else ""
    if "collected" in receipt and read_time(receipt["collected"], zone) <= deadline:
        return 0, ""
    return None, "It is not known when this was handed in."
