"""Tests of the plugins that need no kernel."""

import os
import random
import tempfile
import unittest
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

from dateutil import tz
from gdnb_nbgrader import (
    configure,
    deadlines,
    markers,
    marks,
    release,
    source,
    students,
    times,
)
from gdnb_nbgrader.records import CourseError, gradebook, teacher
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader import api
from sqlalchemy import text
from traitlets.config import Config

BERLIN = tz.gettz("Europe/Berlin")
api.get_alembic_version = lambda: "head"  # which would start a process for each gradebook
CONFIG = Config()
configure(CONFIG)
CONFIG.LatePenalty.percent_per_day = 10
TEST = "// TEST f, 1 point\n%%"


def marked(*cells):
    nb = new_notebook(cells=[new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells])
    source.complete(nb, "n.ipynb", CONFIG)
    return nb


class Markers(unittest.TestCase):
    def test_a_near_miss_is_refused(self):
        for line in [
            "// Begin solution", "// BEGIN  SOLUTION", "// BEGIN_SOLUTION", "//BEGINSOLUTION",
            "// BEGIN SOLN\n// END SOLN",
            "// BEIGN SOLUTION\n// END SOLUTION", "// START SOLUTON\n// END SOLUTON",
            "// SOLUTION BEGIN\n// SOLUTION END",
            "// end of the solution", "// END SOLUTION", "// BEGIN ANSWER\n// END ANSWER",
            "x := 1 // begin solution", "/* Begin Solution */", "// BEGIN\u00a0SOLUTION", "// ＢＥＧＩＮ SOLUTION",
            "// begin solution: add them all up, then divide\n// end solution, at last", "// End hidden tests",
            "// BEGIN HIDDEN TEST\n// END HIDDEN TEST", "// BEGIN HIDDEN\n// END HIDDEN",
            "// Test cube, 3 points", "// test cube 3 pts", "// TSET cube, 3 points", "// TESTS cube (3 points)",
            "// TEST cube", "/* TEST cube, 3 points */", "/// TEST the cube, 1.5 points", TEST + "\n// TEST g, 1 point",
            new_markdown_cell("=== Begin mark scheme ==="), new_markdown_cell("Why?\n\nbegin solution\nBecause."),
        ]:  # fmt: skip
            with self.subTest(line), self.assertRaisesRegex(CourseError, "n.ipynb: cell 2: "):
                marked(TEST, line)

    def test_prose_is_no_mark(self):
        for line in [
            "// the solution", "// Start from the exact solution.", "// test it on 3 points",
            "// Fit a line, 2 points at a time",
            "// begin at zero", "// hidden layer", "// ends the test",
            new_markdown_cell("## Solution\nTest cube, 3 points"),
            "// Send solutions by Friday.", new_markdown_cell("Send solutions by Friday.\nSend solutions."),
            new_markdown_cell("Start solving early.\nBegin the solution with a loop."),
            "// End solutions with a return.",
        ]:  # fmt: skip
            with self.subTest(line):
                self.assertFalse(source.grade_id(marked(TEST, line).cells[1]))

    def test_a_name_in_any_script(self):
        for name in ["斜率", "θ-step", "ढलान", "loss_2"]:
            grade_id = source.grade_id(marked(f"// TEST {name}, 2 points\n%%").cells[0])
            self.assertRegex(grade_id, r"^[a-zA-Z0-9_-]+$")
            self.assertEqual(markers.name_for(grade_id), name)


def at(day, hour, minute=0, second=0):
    return datetime(2026, 10, day, hour, minute, second, tzinfo=tz.UTC).replace(tzinfo=None)


class Times(unittest.TestCase):
    def test_a_time_as_people_write_it(self):
        for typed, utc in {
            "2026-10-05 23:59": at(5, 21, 59), "2026-10-26 23:59": at(26, 22, 59), "2026-10-05": at(5, 21, 59, 59),
            "2026-10-05 11:59 PM": at(5, 21, 59), "2026-10-05 12:00:00 +0200": at(5, 10),
            "2026-10-05T12:00:00Z": at(5, 12),
            "2026-10-05 12:00 UTC+2": at(5, 10), "2026-10-05 12:00:00.000 UTC\r\n": at(5, 12),
            "5 Oct 2026 5pm": at(5, 15),
            "2026-10-05 12:00 America/New_York": at(5, 16), "Mon Oct  5 12:00:00 UTC 2026": at(5, 12),
        }.items():  # fmt: skip
            with self.subTest(typed):
                self.assertEqual(times.read_time(typed, BERLIN), utc)

    def test_an_unclear_time_is_refused(self):
        for typed in [
            "",
            "yesterday",
            "Friday",
            "5/10/2026",
            "Oct 5",
            "2026-10",
            "2026-10-05 12:00 IST",
            "2026-10-05 12:00 Mars/Base",
        ]:
            with self.subTest(typed), self.assertRaises(ValueError):
                times.read_time(typed, BERLIN)


class Lateness(unittest.TestCase):
    def test_the_systems_word_comes_before_the_clock(self):
        late, on_time, day = {"system": "Canvas", "late": True}, {"system": "Canvas"}, timedelta(days=1)
        moodle = {"system": "Moodle", "late": True, "late_by": 7200}
        for receipt, time, due, extension, seconds in [
            (late, None, None, None, 1), (late, None, at(5, 12), None, 1), (on_time, None, at(5, 12), None, 0),
            ({}, None, None, None, 0), ({}, None, at(5, 12), None, None),
            ({"collected": "2026-10-05T11:00:00Z"}, None, at(5, 12), None, 0),
            (late | {"collected": "2026-10-06T11:00:00Z"}, None, at(5, 12), day, 0),
            (late | {"collected": "2026-10-07T11:00:00Z"}, None, at(5, 12), day, None),
            (moodle, None, None, None, 7200), (moodle, at(5, 11), at(5, 12), None, 7200),
            (moodle, at(5, 16), at(5, 12), timedelta(hours=3), 0),
            (moodle | {"extended": "2026-10-06 14:00"}, at(6, 14), at(5, 12), day, 7200),
            ({"system": "Moodle", "on_time": True}, at(5, 13), at(5, 12), None, 0),
            ({"system": "Moodle", "late": True}, at(5, 13), at(5, 12), None, 3600),
        ]:  # fmt: skip
            deadline, assignment = due and due + (extension or timedelta()), SimpleNamespace(duedate=due)
            given = (
                SimpleNamespace(timestamp=time, assignment=assignment, duedate=deadline, extension=extension),
                receipt,
                BERLIN,
            )
            with self.subTest(receipt):
                self.assertEqual(
                    (deadlines.lateness_by_system(*given) or deadlines.lateness_by_clock(*given))[0], seconds
                )


class Names(unittest.TestCase):
    def test_a_name_as_canvas_spells_it(self):
        nb = new_notebook(cells=[new_code_cell('return "José García", "Ann Lee"')])
        for known in ["garcajos", "garciajose", "garcíajosé", "García, José"]:
            self.assertEqual(students.written_in(nb, [known]), ["José García"])
        self.assertEqual(students.written_in(nb, ["garcia", "15"]), [])


class Formgrader(unittest.TestCase):
    def test_a_students_script_is_not_shown(self):
        script = '<script>steal()</script><img src="x" onerror="steal()"><a href="files/javascript:steal()">a</a>'
        displays = {
            "text/html": script + "<b>bold</b>", "text/markdown": script, "application/javascript": "steal()",
            "image/svg+xml": '<svg onload="steal()"/>', "image/png": 'AAAA" onerror="steal()',
        }  # fmt: skip
        outputs = [new_output("display_data", {kind: content}) for kind, content in displays.items()]
        nb = new_notebook(cells=[new_markdown_cell("*So* $a<b$ " + script), new_code_cell("", outputs=outputs)])
        page, _ = HTMLExporter(config=CONFIG, template_name="classic").from_notebook_node(nb)
        self.assertNotIn("steal", page)
        for kept in ["<em>So</em> $a&lt;b$", "<b>bold</b>", "data:image/svg+xml;base64,", "data:image/png;base64,AAAA"]:
            self.assertIn(kept, page)


class Gradebook(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)
        opened = gradebook(CONFIG, "sqlite://")
        self.book = opened.__enter__()
        self.addCleanup(opened.__exit__, None, None, None)
        self.assignment = self.book.add_assignment("a", duedate=at(5, 12))
        self.book.add_student("s")
        self.submission = self.book.add_submission("a", "s")

    def reshape(self, **sources):
        with self.assertLogs("gdnb"):
            release.reshape(self.book, self.assignment, sources)
        self.book.db.commit()
        return sorted(
            f"{nb.name}/{entry.name}" for nb in self.submission.notebooks for entry in [*nb.grades, *nb.comments]
        )

    def test_cells_come_and_go_around_the_marks(self):
        answer, other = "func f() {\n// BEGIN SOLUTION\n// END SOLUTION\n}", "// TEST g, 1 point\n%%"
        self.assertEqual(self.reshape(new=marked(answer, TEST, other)), ["new/answer-f", "new/f", "new/g"])
        self.book.find_comment("answer-f", "new", "a", "s").manual_comment = "good"
        release.reshape(self.book, self.assignment, {"new": marked("const k = 1\n" + answer, TEST)})
        self.assertEqual(self.book.find_comment("answer-k", "new", "a", "s").manual_comment, "good")
        self.assertEqual([grade.name for grade in self.submission.notebooks[0].grades], ["f"])
        with self.assertRaisesRegex(CourseError, 'the cell "answer-k".* for s'):
            release.reshape(self.book, self.assignment, {"other": marked(TEST)})

    def test_a_score_follows_the_points_and_the_timestamp(self):
        self.reshape(new=marked(TEST))
        grade, stamp = self.submission.notebooks[0].grades[0], Path("submitted/s/a/timestamp.txt")
        grade.manual_score, grade.auto_score = 8, 0
        stamp.parent.mkdir(parents=True)
        for points, content, score, doubt in [
            (10, "2026-10-05 12:00:01".encode("utf-8-sig"), 7.2, ""),
            (5, "2026-10-07 12:00:00".encode("utf-16"), 4, ""),
            (10, b"2026-10-25 12:00:00", 0, ""), (10, b"soon", 8, "holds no time"),
            (10, None, 8, "there is no timestamp.txt"),
        ]:  # fmt: skip
            grade.cell.max_score = points
            stamp.write_bytes(content) if content else stamp.unlink()
            self.book.db.commit()
            self.assertIn(doubt, marks.settle(self.book, self.submission, CONFIG))
            self.assertAlmostEqual(self.submission.score - self.submission.late_submission_penalty, score)

    def test_marks_do_not_depend_on_when_the_work_was_graded(self):
        """f and g are answers, and g may call a helper. The teacher mends the tests between two submissions."""

        def notebook(state):
            f, g, helper, tests, why = state
            cells = [
                f"func f() int {{ return {f} }} // BEGIN SOLUTION END SOLUTION",
                f"func helper() int {{ return {helper} }}",
                f"// TEST f, 1 point\n%%\nf()\n{'helper()' * (tests == 1)}",
                "// TEST more, 0 points\n%%" * (tests == 2),
                f"func g() int {{ return {['0', '1', 'helper()'][g]} }} // BEGIN SOLUTION END SOLUTION",
                "// TEST g, 1 point\n%%\ng()", f"%%\nprintln({why})",
            ]  # fmt: skip
            nb = marked(*cells)
            for cell in nb.cells:
                cell.metadata.gdnb = {"reason": "wrong" * (sum(state) % 2)}
            return nb

        self.reshape(new=notebook([0] * 5))
        submitted = self.submission.notebooks[0]
        entries = [*submitted.grades, *submitted.comments]

        def marks_after(states):
            self.book.db.execute(text("DELETE FROM gdnb_record"))
            marks.enter(entries, dict.fromkeys(marks.FIELDS))
            for number, state in enumerate(states):
                marks.review(self.book, submitted, notebook(state))
                for grade in submitted.grades:
                    grade.auto_score = 1 - sum(state) % 2
                if number == 0:
                    marks.enter(entries, {"manual_score": 0.5, "manual_comment": "good"})
            return {entry.name for entry in entries if marks.by_hand(entry)}

        teacher.disabled = True
        self.addCleanup(setattr, teacher, "disabled", False)
        self.assertEqual(marks_after([[0, 0, 0, 0, 0], [0, 1, 0, 2, 0]]), {"f", "answer-f"})
        self.assertEqual(marks_after([[0, 2, 0, 0, 0], [0, 2, 1, 0, 0]]), {"f", "answer-f", "answer-g"})
        chance = random.Random(1)
        for _ in range(25):
            states = [[chance.randrange(3) for _ in range(5)]]
            for _ in range(4):
                states.append([chance.randrange(3) if chance.random() < 0.3 else part for part in states[-1]])
            with self.subTest(states):
                self.assertEqual(marks_after(states), marks_after([states[0], states[-1]]))


unittest.main(warnings="ignore")
