"""Writes softmax.json: scikit-learn's answers on the z-scored digits. Run it in this folder."""

import json

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

table = np.loadtxt("../../data/digits.csv", delimiter=",", skiprows=1)
answers = []
for pixels, ridge in (list(range(64)), 1e-3), ([20, 28, 36], 0.0):
    inverse = 1 / (len(table) * ridge) if ridge else np.inf
    model = LogisticRegression(C=inverse, solver="newton-cholesky", tol=1e-14).fit(
        scale(table[:, pixels]), table[:, 64]
    )
    theta = [float(f"{x:.9g}") for x in np.r_[model.intercept_, model.coef_.ravel()]]
    answers.append({"Pixels": pixels, "Ridge": ridge, "Theta": theta})
with open("softmax.json", "w") as file:
    print(json.dumps(answers), file=file)
