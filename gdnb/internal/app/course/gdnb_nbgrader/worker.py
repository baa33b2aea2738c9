"""Does the steps of `gdnb course`, in the course folder.

Each line of stdin is a step and its arguments as JSON, and each line of stdout an answer.
A step that fails ends the process, so that it leaves nothing to the next.
"""

import json
import logging
import os
import shutil
import signal
import sys
from logging.handlers import BufferingHandler
from typing import Any

from nbgrader.converters.base import NbGraderException
from sqlalchemy.exc import DatabaseError
from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from . import configure
from .deadlines import due
from .grading import grade, report, survey
from .records import GRADEBOOK, CourseError, teacher
from .release import release
from .students import enrol
from .upgrades import compare

STEPS: dict[str, Any] = {step.__name__: step for step in (survey, enrol, release, grade, compare, report, due)}
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
NEARLY_FULL = 1 << 20  # bytes


def stop(*_: object) -> None:
    """Lets the clean-up run to its end: Ctrl-C comes from the terminal, and again from gdnb."""
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def load_config() -> Config:
    config = Config()
    configure(config)
    config.merge(PyFileConfigLoader("nbgrader_config.py", path=".").load_config())
    if config.CourseDirectory.get("db_url", GRADEBOOK) == GRADEBOOK:
        config.CourseDirectory.db_url = GRADEBOOK + "?timeout=120"  # other students are being graded too
    return config


def main() -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # whatever the configuration prints is no answer
    logging.basicConfig(level=logging.ERROR, format="%(message)s")
    told = BufferingHandler(sys.maxsize)
    teacher.addHandler(told)
    teacher.propagate = False

    def answer(**outcome: Any) -> None:
        print(json.dumps(outcome | {"told": [record.getMessage() for record in told.buffer]}), file=answers)
        told.flush()

    try:
        config = load_config()
        for line in sys.stdin:
            step, *arguments = json.loads(line)
            answer(result=STEPS[step](config, *arguments))
    except Exception as error:
        if not (fault := explain(error)):
            raise
        answer(fault=fault)


def explain(error: Exception) -> str:
    """A full disk fails in many ways, most of which do not name it."""
    if isinstance(error, CourseError | NbGraderException):
        return str(error).strip()
    for name, folder in (("the course", "."), ("the temporary folder", os.environ.get("TMPDIR", "/tmp"))):
        if shutil.disk_usage(folder).free < NEARLY_FULL:
            return f"the disk of {name} is full: make room, and run the same command again"
    if isinstance(error, DatabaseError):
        return f"gradebook.db cannot be used: {error.orig}"
    if isinstance(error, OSError):
        file = error.filename or "a file in the course or the temporary folder"
        return f"{file} cannot be read or written: {error.strerror or error}"
    return ""
