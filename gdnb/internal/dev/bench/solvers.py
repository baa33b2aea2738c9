"""Times scikit-learn on logistic regression, softmax or a cross-validated lasso, and prints the result as JSON.

    solvers.py WORK FILE FEATURES "" SEED         finds the optimum, and the fastest setting that has 6 digits of it
    solvers.py WORK FILE FEATURES SETTING SEED    times one fit with that setting

Imports, and putting the data in the layout, are not timed.
"""

import json
import sys
import time
from dataclasses import asdict, dataclass, replace
from os import cpu_count
from typing import Any

import numpy as np
from peers import Array, load, z_score
from sklearn.linear_model import LassoCV, LogisticRegression
from threadpoolctl import threadpool_limits

ACCURACY = 1e-6
LAMBDAS, FOLDS = np.logspace(0, -3, 50), 5
RIDGE = 1e-3
CLOSE = 1.5  # a solver this much slower than the best may still win in another layout
CORES = cpu_count() or 1
# sag and saga take several times as long on either table, and liblinear insists on a penalty.
SOLVERS = {
    "logistic": ["newton-cholesky", "lbfgs", "newton-cg"],
    "softmax": ["newton-cg", "lbfgs", "newton-cholesky"],
    "lasso": ["LassoCV"],
}


@dataclass(frozen=True)
class Setting:
    solver: str
    tol: float
    layout: str = "C"
    threads: int = CORES
    jobs: int = 1


def fit(work: str, X: Array, y: Array, s: Setting) -> tuple[float, Array]:
    """Returns the seconds taken, and θ: in the data's units, but for a softmax. A penalty overwrites X."""
    with threadpool_limits(s.threads):
        start = time.perf_counter()
        if work == "softmax":
            z_score(X)
            model = LogisticRegression(C=1 / (RIDGE * len(y)), solver=s.solver, tol=s.tol, max_iter=1000).fit(X, y)
            return time.perf_counter() - start, np.r_[model.intercept_, model.coef_.ravel()]
        mean, deviation = np.zeros(X.shape[1]), 1.0
        if s.solver == "LassoCV":
            mean, deviation = z_score(X)  # once for all folds
            model = LassoCV(alphas=LAMBDAS, cv=FOLDS, tol=s.tol, precompute=True, n_jobs=s.jobs, copy_X=False)
        else:
            model = LogisticRegression(C=np.inf, solver=s.solver, tol=s.tol, max_iter=1000)
        slopes = model.fit(X, y).coef_.ravel() / deviation
        return time.perf_counter() - start, np.r_[model.intercept_ - slopes @ mean, slopes]


def choose(work: str, X: Array, y: Array) -> dict[str, Any]:
    """Gives each solver the loosest tolerance that is enough, and then the faster ones each layout and thread count."""

    def attempt(s: Setting) -> tuple[float, Array]:
        seconds, theta = fit(work, X.copy(order=s.layout), y, s)
        print(f"{s}: {seconds:.2f} s", file=sys.stderr)
        return seconds, theta

    _, optimum = attempt(Setting(SOLVERS[work][0], 1e-12))
    times: dict[Setting, float] = {}

    def settles(s: Setting) -> bool:
        """Is false if a tighter tolerance is needed, and could still win."""
        seconds, theta = attempt(s)
        if abs(theta - optimum).max() <= ACCURACY * abs(optimum).max():
            times[s] = seconds
        return s in times or seconds > CLOSE * min(times.values(), default=np.inf)

    for solver in SOLVERS[work]:
        any(settles(Setting(solver, 10.0**-digits)) for digits in range(4, 12))
    contenders = [s for s, seconds in times.items() if seconds <= CLOSE * min(times.values())]
    jobs = CORES if work == "lasso" else 1
    for s in contenders:
        one_thread = replace(s, threads=1, jobs=jobs)
        for other in one_thread, replace(s, layout="F"), replace(one_thread, layout="F"):
            settles(other)
    s = min(times, key=times.__getitem__)
    name = f"{s.solver} ({s.tol:.0e}, {s.layout}, {s.threads} × {s.jobs})"
    return {"Setting": json.dumps(asdict(s)), "Name": name, "Optimum": optimum.tolist()}


def main(work: str, path: str, features: str, setting: str, _seed: str) -> None:
    if not setting:
        print(json.dumps(choose(work, *load(path, int(features), "C", with_ones=False))))
        return
    s = Setting(**json.loads(setting))
    X, y = load(path, int(features), s.layout, with_ones=False)
    fit(work, X[:2000, :2].copy(), y[:2000], s)  # the first fit imports more, and starts threads
    seconds, theta = fit(work, X, y, s)
    print(json.dumps({"Seconds": seconds, "Answer": theta.tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
