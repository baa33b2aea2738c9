"""Times cells on several kernels in turn. Reads the plan and writes the seconds as JSON (see cells.go)."""

import json
import sys
import time
from contextlib import ExitStack
from typing import Any

from jupyter_client.manager import run_kernel  # type: ignore[import-not-found,unused-ignore]


def run(client: Any, code: str, want: str) -> float:
    outputs: list[Any] = []
    start = time.perf_counter()
    reply = client.execute_interactive(code, timeout=600, output_hook=outputs.append)
    seconds = time.perf_counter() - start
    shown = str([m["content"] for m in outputs if m["msg_type"] != "execute_input"])
    if reply["content"]["status"] != "ok" or want not in shown:
        sys.exit(f"this cell did not show {want!r}:\n{code}\n{shown:.2000}")
    return seconds


def main() -> None:
    plan = json.load(sys.stdin)
    cells = plan["cells"]
    seconds: list[list[float]] = [[] for _ in cells]
    with ExitStack() as kernels:
        clients = [kernels.enter_context(run_kernel(kernel_name=c["kernel"])) for c in cells]
        for client, cell in zip(clients, cells):
            for code in cell["prepare"].split("\nNEXT\n"):
                run(client, code, "")
        for turn in range(plan["turns"]):
            for client, cell, times in zip(clients, cells, seconds):
                code = cell["code"].replace("TURN", str(time.time_ns() + turn))
                times.append(run(client, code, cell["want"]))
    json.dump(seconds, sys.stdout)


main()
