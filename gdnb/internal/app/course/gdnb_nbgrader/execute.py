"""Runs a Go notebook within limits, and fails each test that did not run to its end."""

import errno
import json
import math
import os
import re
import secrets
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_notebook, new_output
from nbgrader.preprocessors import Execute
from traitlets import Integer

from .apart import for_tests, need_running, other_cells, with_proof
from .processes import MARK, Family, Watch
from .records import CourseError, Resources
from .source import KERNEL, is_test
from .students import PERSONAL, own_names

CHECK_LOG = "GDNB_CHECK_LOG"  # package check writes a failure there, then exits
UNCONFINED = "GDNB_UNCONFINED"  # tells the kernel that the teacher has given --unconfined
REFUSAL = "GDNB_REFUSAL"  # why this machine must not run students' work
STUDENT = "GDNB_STUDENT"  # tells check.Personal whose work this is
# The system's words for what it lacks. No program is wrong for meeting one of these while it is built.
SHORTAGES = [errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO, errno.ENOMEM, errno.EMFILE, errno.ENFILE]
SHORTAGE_WORDS = [*map(os.strerror, [*SHORTAGES, errno.EAGAIN]), "signal: killed"]
SHORTAGE = re.compile("|".join(SHORTAGE_WORDS), re.IGNORECASE)
ROOM_TO_BUILD = 32 << 20
CRASH = re.compile(r"^((?:panic|fatal error): .{1,200})\n", re.MULTILINE)
COMPILE_SECONDS = 180  # enough to build the plotting packages on an empty cache
FLOOD = 10 << 20  # bytes of output that stop a cell
MESSAGE_COST = 500  # so that a flood of tiny messages counts too
KEPT = {"stream": 10_000, "display_data": 1 << 20, "error": 1 << 20}  # bytes a cell


class GoExecute(Execute):
    """Leaves why a cell failed in its metadata, as gdnb.reason and gdnb.advice."""

    timeout = Integer(15, help="Seconds that a cell may run, not counting compilation.").tag(config=True)
    notebook_timeout = Integer(600, help="Seconds after which no more cells are run.").tag(config=True)
    memory_mb = Integer(1024, help="Megabytes that a cell may use.").tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        self.interrupt_on_timeout = self.raise_on_iopub_timeout = self.record_timing = False
        self.timeout_func = lambda _: self.timeout + COMPILE_SECONDS
        self.iopub_timeout, self.shutdown_kernel = 30, "immediate"
        self.startup_timeout = 600  # the first confined kernel may have to compile the library
        self.in_kernel = False
        self.fault = nb.metadata.get("gdnb", {}).get("fault", "")  # why no cell can run
        if self.fault:
            self.deadline = math.inf
            for index, cell in enumerate(nb.cells):
                self.preprocess_cell(cell, resources, index)
            return nb, resources
        if os.environ.get(REFUSAL) and not resources.get("teachers_own"):
            raise CourseError(os.environ[REFUSAL])
        # The teacher's own notebook is confined too where that is possible, so that it fails as a student's would.
        self.unconfined = "1" if os.environ.get(UNCONFINED) or os.environ.get(REFUSAL) else ""
        self.all_text = "\n".join(cell.source for cell in nb.cells).lower()
        self.student, graded = "", resources.get("nbgrader", {})
        if "student" in graded and any(PERSONAL in cell.source for cell in nb.cells):
            self.student = ",".join(map(quote, own_names(self.config, graded, nb)))

        others = other_cells(nb)
        for cell in others:
            cell.outputs = []
            cell.metadata.gdnb = {**cell.metadata.get("gdnb", {}), "reason": "", "advice": ""}
        runs_others = "student" not in graded or need_running(others)
        if runs_others:
            self.run_in_new_kernel(others, resources)
        self.run_in_new_kernel(for_tests(nb), resources)
        reasons = [cell.metadata.gdnb.reason for cell in nb.cells if is_test(cell)]
        if not runs_others and "does not compile" in reasons:
            self.run_in_new_kernel(others, resources)  # to show the student in which cell
        nb.metadata.language_info = self.nb.metadata.language_info
        for count, cell in enumerate([cell for cell in nb.cells if cell.cell_type == "code"], 1):
            cell.execution_count = count
        return nb, resources

    def run_in_new_kernel(self, cells: list[NotebookNode], resources: Resources) -> None:
        """Cells run in a copy of their folder, so that what they write stays out of the course."""
        self.fault, self.deadline = "", time.monotonic() + self.notebook_timeout
        nb = new_notebook(metadata={"kernelspec": KERNEL})
        nb.cells = cells
        with tempfile.TemporaryDirectory(prefix="gdnb", ignore_cleanup_errors=True) as scratch:
            self.scratch, self.family = Path(scratch), Family(scratch)
            skipped = shutil.ignore_patterns("*.ipynb")
            shutil.copytree(resources["metadata"]["path"], self.scratch / "work", ignore=skipped)
            try:
                super().preprocess(nb, resources)
            finally:
                self.family.kill_with_kernel()

    def setup_kernel(self, **_: Any) -> Any:
        env = os.environ | {MARK: str(self.scratch), "TMPDIR": str(self.scratch), STUDENT: self.student}
        env |= {UNCONFINED: self.unconfined, CHECK_LOG: str(self.scratch / "check")}
        env.pop("JPY_SESSION_NAME", None)
        return super().setup_kernel(env=env, cwd=str(self.scratch / "work"))

    def on_notebook_start(self, **_: Any) -> None:
        if not self.unconfined and not (self.scratch / "confined").exists():
            raise CourseError("the kernel is not confined, so it may be that of an older gdnb: run gdnb course grade")
        self.family.spare_kernel()
        self.in_kernel = True

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, index: int) -> tuple[NotebookNode, Resources]:
        if cell.cell_type != "code" or not cell.source.strip():
            return cell, resources
        if not self.fault and time.monotonic() > self.deadline:
            self.fault = f"out of time: The cells before this one took over {self.notebook_timeout} s."
        cell.outputs = []
        failure = self.fault or self.run(cell, index)
        if failure and self.in_kernel and (free := shutil.disk_usage(self.scratch).free) < ROOM_TO_BUILD:
            raise CourseError(f"the disk of the temporary folder is full: {free >> 20} MB are free")
        # nbgrader gives no points to a cell with an error output, and all of them to any other.
        cell.outputs = [out for out in cell.outputs if out.output_type != "error"]
        reason, _, advice = failure.partition(": ")
        cell.metadata.gdnb = {**cell.metadata.get("gdnb", {}), "reason": reason, "advice": advice}
        if failure:
            cell.outputs.append(new_output("error", ename=reason, evalue=advice, traceback=[failure]))
        return cell, resources

    def run(self, cell: NotebookNode, index: int) -> str:
        """Returns "reason: advice", or nothing if the cell succeeded."""
        source, log, proof = cell.source, self.scratch / "check", self.scratch / secrets.token_hex(16)
        self.watch = Watch(self.family, self.timeout, self.memory_mb << 20)
        self.received = dict.fromkeys(["all", *KEPT], 0)
        self.stderr = self.crash = ""
        if log.is_file():
            log.unlink()
        if is_test(cell):
            cell.source = with_proof(source, proof)
        try:
            with self.watch.watching():
                self.execute_cell(cell, index)
        except (DeadKernelError, CellTimeoutError):
            self.fault = "kernel stopped: A cell ended or hung the kernel, so nothing after it could run."
            return self.watch.reason or self.fault
        finally:
            cell.source = source
        error = next((out for out in cell.outputs if out.output_type == "error"), None)
        if self.watch.reason:
            return self.watch.reason
        if log.is_file():
            with log.open(encoding="utf-8", errors="replace") as file:
                return file.read(200).partition("\t")[2].replace(":", "") or "test failed"
        if error and error.evalue.startswith("not allowed: "):
            return str(error.evalue)
        if error and not re.match(r"exit status|signal:", error.evalue):
            self.blame_machine_for("\n".join([error.evalue, *error.traceback]))
            return "does not compile: " + compiler_messages(error)
        if error and proof.name in self.crash:
            self.blame_machine_for(self.crash)
        if error and self.crash == "panic: not attempted":
            return "not attempted: The stub is still there."
        if error and self.crash.endswith("out of memory"):
            return "too much memory: The cell asked for more than the machine has."
        if error:
            return f"{'test' if is_test(cell) else 'cell'} failed: The program ended with {self.crash or error.evalue}."
        if is_test(cell) and not proof.exists():
            return "ended early: The program exited before the test was over, as it does when an answer calls os.Exit."
        return ""

    def blame_machine_for(self, message: str) -> None:
        for shortage in SHORTAGE.findall(message):
            if shortage.lower() not in self.all_text:  # a compiler quotes the program
                raise CourseError(f"this machine could not build or run a cell: {shortage}")

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], display_id: str | None, cell_index: int) -> Any:
        content = msg["content"]
        kind = msg["msg_type"] = msg["msg_type"].replace("execute_result", "display_data")  # no partial credit
        size = len(content["text"] if kind == "stream" else json.dumps(content))
        self.received["all"] += size + MESSAGE_COST
        if self.received["all"] > FLOOD:
            self.watch.stop("too much output: The cell was stopped. Look for a print inside a loop that never ends.")
        if kind not in KEPT or content.get("text", "").startswith(("exit status ", "signal: ")):
            return None
        room = KEPT[kind] - self.received[kind]
        self.received[kind] += size
        if kind == "stream":
            if content["name"] == "stderr":
                self.stderr = self.stderr[-300:] + content["text"]  # a line may come in pieces
                self.crash = [self.crash, *CRASH.findall(self.stderr)][-1]
            content["name"] = "stdout"  # nbgrader takes any stderr for a failure
            if 0 <= room < size:
                content["text"], room = content["text"][:room] + "\n… the rest is left out\n", size
        return super().output(outs, msg, display_id, cell_index) if size <= room else None


def compiler_messages(error: NotebookNode) -> str:
    """The messages alone: their places are in the kernel's own file, and their context may be a hidden test."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", "\n".join([error.evalue, *error.traceback]))
    messages = dict.fromkeys(re.findall(r"\.go:\d+:\d+: (.+)", text))
    return "\n".join(list(messages)[:10]) or error.evalue[:1000]
