"""Puts a student's cells and the teacher's tests together."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import utils
from nbgrader.preprocessors import NbGraderPreprocessor

from .markers import TEST_LINE, TEST_MARK, id_for, name_for
from .records import Resources
from .source import KERNEL, grade_id, is_test, read_source, same_answer


def names_in(submitted: NotebookNode, source: NotebookNode) -> list[str]:
    """Each submitted cell's name in the source, or "". Some editors drop the metadata, and some the ids too."""
    known = {grade_id(cell) for cell in source.cells} - {""}
    by_id = {cell.id: grade_id(cell) for cell in source.cells if "id" in cell}

    def name_of(cell: NotebookNode) -> str:
        name = grade_id(cell)
        if name in known:
            return name
        return by_id.get(cell.get("id")) or same_answer(name, cell.source, source)

    names = [name_of(cell) for cell in submitted.cells]
    for index, cell in enumerate(submitted.cells):
        if not names[index] and (test := TEST_LINE.match(cell.source)) and id_for(test[1]) in known - set(names):
            names[index] = id_for(test[1])
    return names


class RestoreCells(NbGraderPreprocessor):
    """Keep the text of a student's cells, and take all else from the teacher's notebook.

    nbgrader alone stops at damaged metadata, and restores a deleted test with a Python comment.
    """

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        course, names = self.parent.parent.coursedir, resources["nbgrader"]
        folder = course.format_path(course.source_directory, ".", names["assignment"])
        return restore(nb, read_source(Path(folder, names["notebook"] + ".ipynb"), self.config)), resources


def restore(submitted: NotebookNode, source: NotebookNode) -> NotebookNode:
    remarks = submitted.metadata.get("gdnb", {})  # from staging
    notes = list(remarks.get("notes", []))
    pending = {grade_id(cell): cell for cell in source.cells if grade_id(cell)}
    order = list(pending)
    names = names_in(submitted, source)
    fixed = {name for name, cell in pending.items() if utils.is_locked(cell)}
    teachers_text = {cell.source for cell in source.cells}
    cells = []

    def add_missing(before: int) -> None:
        # As late as can be, since the answer may be in a cell that the student added.
        for name in order[:before]:
            if name in pending and name not in names:
                original = pending.pop(name)
                cells.append(original if name in fixed else copied(original, original, text=""))
                if is_test(original) and submitted.cells:
                    notes.append(f'The test "{name_for(name)}" was missing, and was put back.')

    for index, (cell, name) in enumerate(zip(submitted.cells, names, strict=True)):
        if name not in pending or name in names[index + 1 :]:  # of duplicates, the last counts
            withdrawn = grade_id(cell) and not name and TEST_MARK.search(cell.source)
            if name not in fixed and not withdrawn:
                cells.append(copied(cell))
                cells[-1].metadata.gdnb = {"added": cell.source not in teachers_text}
            continue
        add_missing(before=order.index(name))
        original = pending.pop(name)
        cells.append(original if name in fixed else copied(cell, original))
        if name in fixed and edited(cell):
            notes.append(f'The cell "{name_for(name)}" was edited. The original was used in its place.')
    add_missing(before=len(order))

    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    metadata = {"kernelspec": KERNEL, "gdnb": {"fault": "", "files": "", **remarks, "notes": notes}}
    return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(metadata))


def copied(cell: NotebookNode, original: NotebookNode | None = None, text: str | None = None) -> NotebookNode:
    """A cell with no output, and with the kind and metadata of its original if it has one."""
    makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    make = makers.get((original or cell).cell_type, nbformat.v4.new_raw_cell)
    copy = make(cell.source if text is None else text, metadata=original.metadata if original else {})
    if copy.cell_type == "markdown" and text is None and cell.get("attachments"):
        copy.attachments = cell.attachments
    return copy


def edited(cell: NotebookNode) -> bool:
    try:
        return bool(cell.metadata.nbgrader.checksum != utils.compute_checksum(cell))
    except (AttributeError, KeyError, TypeError, ValueError):
        return False  # an editor dropped the metadata, so there is no telling
