"""Times one piece of work by NumPy, scikit-learn or pandas, and prints the result as JSON.

Usage: peers.py WORK ALPHA FILE FEATURES "LAYOUT, THREADS" SEED. Imports, and putting the data
in the layout, are not timed.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

Array = Any
Work = Callable[[], Array]
STEPS, EPOCHS, BATCH = 100, 5, 32


def descend(X: Array, y: Array, alpha: float) -> Array:
    m, theta, losses = len(y), np.zeros(X.shape[1]), []
    residual = np.empty(m)
    for _ in range(STEPS):
        np.dot(X, theta, out=residual)
        residual -= y
        losses.append(residual @ residual / (2 * m))
        theta -= alpha / m * (residual @ X)
    return theta


def descend_by_gram(X: Array, y: Array, alpha: float) -> Array:
    m, theta, losses = len(y), np.zeros(X.shape[1]), []
    gram, xy, yy = X.T @ X / m, y @ X / m, y @ y / m
    for _ in range(STEPS):
        gradient = gram @ theta - xy
        losses.append((theta @ (gradient - xy) + yy) / 2)
        theta -= alpha * gradient
    return theta


def descend_long(X: Array, y: Array, alpha: float) -> Array:
    theta, rate = np.zeros(X.shape[1]), alpha / len(y)
    for _ in range(1_000_000):
        theta -= rate * (X.dot(theta) - y).dot(X)
    return theta


def descend_in_batches(X: Array, y: Array, alpha: float) -> Array:
    theta, random = np.zeros(X.shape[1]), np.random.default_rng(0)
    for _ in range(EPOCHS):
        order = random.permutation(len(y))
        for start in range(0, len(y), BATCH):
            rows = order[start : start + BATCH]
            part = X.take(rows, axis=0)
            theta -= alpha / len(rows) * (part.dot(theta) - y.take(rows)).dot(part)
    return theta


def load(path: str, features: int, layout: Any, with_ones: bool) -> tuple[Array, Array]:
    """Reads in pieces, so that loading does not raise the peak of memory."""
    width, piece = features + 1, 4096
    rows = os.path.getsize(path) // (8 * width)
    X, y = np.ones((rows, features + with_ones), order=layout), np.empty(rows)
    with open(path, "rb") as file:
        for start in range(0, rows, piece):
            table = np.fromfile(file, "<f8", piece * width).reshape(-1, width)
            X[start : start + piece, -features:], y[start : start + piece] = table[:, :-1], table[:, -1]
    return X, y


def z_score(X: Array) -> tuple[Array, Array]:
    """Works in place, which is quicker than StandardScaler. Returns the means and the deviations."""
    mean = X.mean(axis=0)
    X -= mean
    deviation = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    deviation[deviation == 0] = 1
    X /= deviation
    return mean, deviation


def prepare_file_work(work: str, path: str) -> Work:
    import pandas as pd

    if work == "read":
        return lambda: pd.read_csv(path).iloc[-1].to_numpy()

    from sklearn.linear_model import LogisticRegression, SGDRegressor
    from sklearn.preprocessing import StandardScaler

    def fit() -> Array:
        table = pd.read_csv(path)
        y = table.pop("y").to_numpy()
        scaler = StandardScaler(copy=False)
        model = SGDRegressor(penalty=None, random_state=0) if work == "fit" else LogisticRegression(C=np.inf)
        slopes = model.fit(scaler.fit_transform(table), y).coef_.ravel() / scaler.scale_
        return np.r_[model.intercept_ - slopes @ scaler.mean_, slopes]

    return fit


def prepare(work: str, path: str, features: int, alpha: float, layout: Any) -> Work:
    if work in ("read", "fit", "classify"):
        return prepare_file_work(work, path)
    X, y = load(path, features, layout, with_ones=work != "sgd")
    if work == "sgd":
        from sklearn.linear_model import SGDRegressor

        model = SGDRegressor(
            penalty=None, learning_rate="constant", eta0=alpha, max_iter=EPOCHS, tol=None, random_state=0
        )
        return lambda: np.r_[model.fit(X, y).intercept_, model.coef_]
    loop = {"batch": descend, "gram": descend_by_gram, "long": descend_long, "minibatch": descend_in_batches}[work]
    return lambda: loop(X, y, alpha)


def main(work: str, alpha: str, path: str, features: str, setting: str, _seed: str) -> None:
    layout, threads = setting.split(", ")
    run = prepare(work, path, int(features), float(alpha), layout)
    with threadpool_limits(int(threads)):
        start = time.perf_counter()
        answer = run()
        seconds = time.perf_counter() - start
    print(json.dumps({"Seconds": seconds, "Answer": answer.tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
