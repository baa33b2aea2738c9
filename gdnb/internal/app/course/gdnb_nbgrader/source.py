"""Which cells of the teacher's notebook are answers, and which are tests."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import IncludeHeaderFooter, NbGraderPreprocessor
from traitlets.config import Config

from .markers import TEST_LINE, TEST_MARK, check_markers, id_for, name_for, pairs
from .records import ROOT, CourseError, Resources

KERNEL = {"display_name": "Go (gdnb)", "language": "go", "name": "gdnb"}
DECLARED = re.compile(r"^(?:func|var|const|type)\s+(\w+)", re.MULTILINE)
ANSWER = "answer-"


class Unmarked(CourseError):
    """A notebook with no answer and no test, such as one made by a slip of the mouse."""


def grade_id(cell: NotebookNode) -> str:
    """The name in the cell's metadata, which a student may have damaged."""
    meta = cell.metadata.get("nbgrader")
    return str(meta.get("grade_id", "")) if isinstance(meta, dict) else ""


def is_test(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code" and utils.is_grade(cell) and not utils.is_solution(cell))


def same_answer(name: str, text: str, source: NotebookNode) -> str:
    """The present name of an answer. It is named after its first declaration, which the teacher may change."""
    declared = set(DECLARED.findall(text)) if name.startswith(ANSWER) else set()
    answers = (cell for cell in source.cells if utils.is_solution(cell))
    return next((grade_id(cell) for cell in answers if declared & set(DECLARED.findall(cell.source))), "")


def read_notebook(path: Path) -> NotebookNode:
    content = path.read_bytes()
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except Exception as error:  # nbformat raises many kinds
        raise CourseError(f"{path}: it is not a notebook that can be read ({error})") from error


def header_and_footer(config: Config) -> list[str]:
    settings = IncludeHeaderFooter(config=config)
    return [settings.header, settings.footer]


def read_source(path: Path, config: Config) -> NotebookNode:
    nb = read_notebook(path)
    complete(nb, str(path), config)
    return nb


def complete(nb: NotebookNode, name: str, config: Config) -> list[str]:
    """Adds the header, the footer and nbgrader's metadata. Returns where the teacher would look for each cell."""
    marks, names, cells, places = pairs(config), set[str](), [], []
    header, footer = ([(path, read_notebook(ROOT / path))] if path else [] for path in header_and_footer(config))
    for path, part in [*header, (name, nb), *footer]:
        for number, cell in enumerate(part.cells, 1):
            cells.append(cell)
            places.append(f"{path}: cell {number}")
            try:
                check_markers(cell, marks)
                mark_cell(cell, names)
            except CourseError as error:
                raise CourseError(f"{places[-1]}: {error}") from error
    no_test = f"{name}: it has no test: begin a cell with a line such as // TEST loss, 2 points"
    if not any(grade_id(cell) for cell in nb.cells):
        raise Unmarked(no_test)
    if (language := nb.metadata.get("kernelspec", KERNEL).get("language", "go")) != "go":
        raise CourseError(f"{name}: its kernel is for {language}: choose Go (gdnb) under Kernel, Change Kernel")
    if not any(utils.is_grade(cell) or utils.is_task(cell) for cell in cells):
        raise CourseError(no_test)
    nb.cells, nb.metadata.kernelspec = cells, KERNEL
    return places


def mark_cell(cell: NotebookNode, taken: set[str]) -> None:
    meta = {"grade": False, "locked": False, "solution": False, "task": False, "schema_version": 3}
    code = cell.source if cell.cell_type == "code" else ""
    if mark := TEST_MARK.search(code):
        if not (test := TEST_LINE.fullmatch(mark[0])):
            raise CourseError("write the TEST line as // TEST loss, 2 points (the name has letters, digits, - and _)")
        if "BEGIN SOLUTION" in code:
            raise CourseError("it holds a solution and a test: give each its own cell")
        points = float(test[2])
        cell.metadata.nbgrader = meta | {"grade": True, "locked": True, "grade_id": id_for(test[1]), "points": points}
    elif "BEGIN SOLUTION" in code and not utils.is_solution(cell):
        declared = DECLARED.search(code)
        name = ANSWER + re.sub(r"\W", "_", declared[1] if declared else "cell", flags=re.ASCII)
        while name in taken:
            name += "_"
        cell.metadata.nbgrader = meta | {"solution": True, "grade_id": name}
    elif "BEGIN HIDDEN TESTS" in code and not utils.is_grade(cell):
        raise CourseError("it has hidden tests, so begin it with a line such as // TEST loss, 2 points")
    if is_test(cell) and not mark:  # by this line the student's own kernel treats it as grading will
        cell.source = f"// TEST {grade_id(cell)}, {cell.metadata.nbgrader.get('points', 0):g} points\n{code}"
    if (name := grade_id(cell)) and name in taken:
        raise CourseError(f'it repeats the name "{name_for(name)}": give each its own')
    taken.add(name)


class MarkCells(NbGraderPreprocessor):
    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        complete(nb, resources["nbgrader"]["notebook"] + ".ipynb", self.config)
        return nb, resources
