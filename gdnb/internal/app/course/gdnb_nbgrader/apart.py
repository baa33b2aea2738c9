"""Keeps the tests apart from a student's other cells.

A cell that runs could change its kernel's files, and read the last test from them. So the tests have a kernel of
their own, which is told the declarations of the other cells, and runs none of them.
"""

import json
import re
from collections import Counter
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from .source import is_test
from .work import names_declared

MAIN = re.compile(r"^%(?:%|main)(?:[ \t].*)?$", re.MULTILINE)
DECLARE = "%declare\n"  # before a cell, this has the kernel take in its declarations and run nothing
# A line of a cell that declares only functions, types and constants, as gofmt would write it.
QUIET_LINE = re.compile(r"$|[ \t]+[^%!]|//|[})]|(?:func(?! +(?:main|init)\b)|type|const|import) ")


def other_cells(nb: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in nb.cells if cell.cell_type == "code" and not is_test(cell)]


def need_running(cells: list[NotebookNode]) -> bool:
    """Whether the cells may show something, or declare a name twice. If they do neither, a kernel is saved."""
    lines = [line for cell in cells for line in cell.source.splitlines()]
    counts = Counter(name for cell in cells for name in names_declared(cell.source))
    return not all(map(QUIET_LINE.match, lines)) or max(counts.values(), default=0) > 1


def for_tests(nb: NotebookNode) -> list[NotebookNode]:
    """The tests, and a stand-in for each other cell. As in Jupyter, a cell that does not compile replaces no answer."""
    cells, declared = [], set[str]()
    for cell in [cell for cell in nb.cells if cell.cell_type == "code"]:
        if is_test(cell):
            cells.append(cell)
            continue
        names, reason = names_declared(cell.source), cell.metadata.get("gdnb", {}).get("reason")
        if reason != "does not compile" or not names & declared:
            cells.append(new_code_cell(DECLARE + cell.source))
            declared |= names
    return cells


def with_proof(test: str, proof: Path) -> str:
    """The test, made to leave a file if it runs to its end. One released by an earlier gdnb may lack its TEST line."""
    path = json.dumps(str(proof), ensure_ascii=False)
    leave_proof = f"defer func() {{ if err := gdnbos.WriteFile({path}, nil, 0o600); err != nil {{ panic(err) }} }}()\n"
    start = main.end() + 1 if (main := MAIN.search(test + "\n")) else 0
    return '// TEST gdnb, 0 points\nimport gdnbos "os"\n' + (test + "\n")[:start] + leave_proof + test[start:]
