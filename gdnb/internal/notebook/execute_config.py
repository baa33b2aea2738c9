"""Configures nbconvert to report each cell as a line of JSON on stderr (see execute.go)."""

import json
import sys
from typing import Any


def report(cell_index: int, cell: Any, error: Any = None) -> None:
    event = {"index": cell_index, "cell": cell if error else None, "error": error}
    print("\ngdnb-event", json.dumps(event), file=sys.stderr, flush=True)


def report_error(cell_index: int, cell: Any, execute_reply: Any) -> None:
    report(cell_index, cell, execute_reply["content"])


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.ExecutePreprocessor.enabled = True
c.ExecutePreprocessor.on_cell_execute = report
c.ExecutePreprocessor.on_cell_error = report_error
c.ExecutePreprocessor.record_timing = False
# How printed text is cut into messages is a matter of timing.
c.ExecutePreprocessor.coalesce_streams = True
# By default, output that is four seconds late is dropped with only a warning.
c.ExecutePreprocessor.iopub_timeout = 120
c.ExecutePreprocessor.raise_on_iopub_timeout = True
