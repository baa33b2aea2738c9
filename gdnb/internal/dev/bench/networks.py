"""Times MLPClassifier, and prints the result as JSON, with the held-out accuracy as the answer.

Usage: networks.py UNITS EPOCHS FILE FEATURES "LAYOUT, THREADS" SEED. The last fifth of the rows is held out.
Z-scoring is timed. Imports, reading and scoring are not.
"""

import json
import sys
import time
import warnings

from peers import load, z_score
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits


def main(units: str, epochs: str, path: str, features: str, setting: str, seed: str) -> None:
    layout, threads = setting.split(", ")
    warnings.simplefilter("ignore", ConvergenceWarning)
    X, y = load(path, int(features), layout, with_ones=False)
    count = len(y) * 4 // 5
    MLPClassifier([2], max_iter=1).fit(X[:200], y[:200])  # the first fit imports more, and starts threads
    model = MLPClassifier(
        [int(units)], alpha=0, max_iter=int(epochs), n_iter_no_change=int(epochs), random_state=int(seed)
    )
    with threadpool_limits(int(threads)):
        start = time.perf_counter()
        mean, deviation = z_score(X[:count])
        model.fit(X[:count], y[:count])
        seconds = time.perf_counter() - start
    print(json.dumps({"Seconds": seconds, "Answer": [model.score((X[count:] - mean) / deviation, y[count:])]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
