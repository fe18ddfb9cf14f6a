"""A problem's least and greatest curvature, and its minimum."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import io, linalg, optimize, sparse, special
from scipy.sparse import linalg as sparse_linalg
from sklearn.datasets import load_svmlight_file
from sklearn.linear_model import Lasso, LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler, add_dummy_feature

from bench.samples import Array
from bench.survey.peers import Case, Peer

type Data = tuple[Any, Array]
RIDGE = 0.01


def arrays(case: Case) -> Data:
    return case.given.features, case.given.targets


def _sparse_arrays(case: Case) -> Data:
    features, targets = load_svmlight_file(case.path)
    return features, targets


def sparse_matrix(case: Case) -> sparse.csr_array:
    return io.mmread(case.path, spmatrix=False).tocsr()


def _dense_extremes(q: Array) -> list[object]:
    eigenvalues = np.linalg.eigvalsh(q)
    minimizer = linalg.cho_solve(linalg.cho_factor(q), -np.ones(len(q)))
    return [eigenvalues[0], eigenvalues[-1], minimizer.sum() / 2]


def _sparse_extremes(q: sparse.csr_array) -> list[object]:
    factor = sparse_linalg.splu(q.tocsc(), permc_spec="MMD_AT_PLUS_A")
    inverse = sparse_linalg.LinearOperator(q.shape, factor.solve, dtype=float)
    return [1 / _largest(inverse), _largest(q), -factor.solve(np.ones(q.shape[0])).sum() / 2]


def _largest(operator: sparse_linalg.LinearOperator) -> float:
    return float(
        sparse_linalg.eigsh(operator, 1, which="LA", tol=1e-10, return_eigenvectors=False)[0]
    )


def _largest_of_gram(features: Array | sparse.csr_array) -> float:
    rows, dim = features.shape
    if isinstance(features, np.ndarray):
        return float(np.linalg.eigvalsh(features.T @ features)[-1] / rows)
    transposed = features.T.tocsr()
    gram = sparse_linalg.LinearOperator((dim, dim), lambda v: transposed @ (features @ v), float)
    return float(_largest(gram) / rows)


def _squared_loss(data: Data, x: Array) -> float:
    residual = data[0] @ x - data[1]
    return float(residual @ residual / (2 * len(residual)))


def _squares(minimizer: Callable[[Array, Array], Array], data: Data) -> list[object]:
    """For more rows than features. `minimizer` takes the two sides of the normal equations."""
    features, targets = data
    gram, moment = features.T @ features / len(targets), targets @ features / len(targets)
    eigenvalues = np.linalg.eigvalsh(gram)
    return [eigenvalues[0], eigenvalues[-1], _squared_loss(data, minimizer(gram, moment))]


def _unconstrained(gram: Array, moment: Array) -> Array:
    return np.asarray(linalg.cho_solve(linalg.cho_factor(gram), moment))


def _nonnegative(gram: Array, moment: Array) -> Array:
    upper = linalg.cholesky(gram)
    return np.asarray(optimize.nnls(upper, linalg.solve_triangular(upper, moment, trans="T"))[0])


def _in_ball(gram: Array, moment: Array) -> Array:
    values, vectors = np.linalg.eigh(gram)
    rotated = moment @ vectors
    most = np.linalg.norm(moment)
    shift = optimize.brentq(lambda s: np.linalg.norm(rotated / (values + s)) - 1, 0, most)
    return np.asarray(vectors @ (rotated / (values + shift)))


def _on_simplex(gram: Array, moment: Array) -> Array:
    dim = len(moment)
    return np.asarray(
        optimize.minimize(
            lambda x: (x @ gram @ x / 2 - moment @ x, gram @ x - moment),
            np.full(dim, 1 / dim),
            jac=True,
            method="SLSQP",
            bounds=optimize.Bounds(0, np.inf),
            constraints=optimize.LinearConstraint(np.ones(dim), 1, 1),
            tol=1e-12,
        ).x
    )


def _smaller_gram(features: Array) -> tuple[Array, list[float]]:
    """The smaller of X'X and XX' over the rows, and the least and greatest eigenvalue of X'X."""
    rows, dim = features.shape
    gram = (features @ features.T if dim > rows else features.T @ features) / rows
    eigenvalues = np.linalg.eigvalsh(gram)
    return gram, [0 if dim > rows else eigenvalues[0], eigenvalues[-1]]


def _squares_wide(data: Data) -> list[object]:
    features, targets = data
    rows, dim = features.shape
    gram, extremes = _smaller_gram(features)
    gram[np.diag_indices_from(gram)] += RIDGE
    if dim > rows:
        x = _unconstrained(gram, targets / rows) @ features
    else:
        x = _unconstrained(gram, targets @ features / rows)
    return [*np.add(extremes, RIDGE), _squared_loss(data, x) + RIDGE / 2 * x @ x]


def _squares_sparse(data: Data) -> list[object]:
    features, targets = data
    damping = np.sqrt(RIDGE * len(targets))
    x = sparse_linalg.lsqr(features, targets, damp=damping, atol=1e-10, btol=1e-10)[0]
    return [RIDGE + _largest_of_gram(features), _squared_loss(data, x) + RIDGE / 2 * x @ x]


def _logistic_fit(data: Data, ridge: float) -> Array:
    features, labels = data
    model = LogisticRegression(C=1 / (ridge * len(labels)), fit_intercept=False, tol=1e-8)
    return np.asarray(model.fit(features, labels).coef_[0])


def _logistic(data: Data, copies: int = 1) -> list[object]:
    """Softmax on two classes has two copies of the weights, one the negative of the other."""
    features, labels = data
    ridge = RIDGE / copies
    x = _logistic_fit(data, ridge)
    least = np.logaddexp(0, -labels * (features @ x)).mean() + ridge / 2 * x @ x
    return [RIDGE, RIDGE + copies * _largest_of_gram(features) / 4, least]


def _local_logistic(data: Data) -> object:
    features, _ = data
    share = special.expit(features @ _logistic_fit(data, RIDGE))
    weighted = features * np.sqrt(share * (1 - share))[:, None]
    return np.linalg.eigvalsh(weighted.T @ weighted / len(features)) + RIDGE


def _lasso(weight: float, data: Data) -> list[object]:
    features, targets = data
    gram, extremes = _smaller_gram(features)
    tall = len(gram) == features.shape[1]
    model = Lasso(weight, fit_intercept=False, tol=1e-9, max_iter=10**6)
    x = model.set_params(precompute=gram * len(targets) if tall else False).fit(*data).coef_
    return [*extremes, _squared_loss(data, x) + weight * abs(x).sum()]


def _network(data: Data) -> object:
    features, labels = data
    model = MLPClassifier((32,), batch_size=32, max_iter=32, n_iter_no_change=32, random_state=0)
    return model.fit(features, labels).score(features, labels)


def _synthetic(n: int) -> list[int]:
    random, rows = np.random.default_rng(1), max(n // 50, 60)
    counts = []
    for finish in (np.asarray, np.sign):
        features = random.standard_normal((rows, 50))
        scores = features @ random.standard_normal(50) + random.standard_normal(rows)
        counts.append(len(finish(scores)))
    return counts


def _standardizing(data: Data) -> object:
    return add_dummy_feature(StandardScaler().fit_transform(data[0])).shape[1]


def _local_rosenbrock(n: int) -> object:
    return np.linalg.eigvalsh(optimize.rosen_hess(np.ones(max(2, round(n ** (1 / 3))))))


PEERS = {
    "dense_extremes": Peer("SciPy", _dense_extremes),
    "dense_eigenvalues": Peer("NumPy", np.linalg.eigvalsh),
    "sparse_extremes": Peer("SciPy", _sparse_extremes, sparse_matrix, 1e-7),
    "synthetic": Peer("NumPy", _synthetic, lambda case: case.n),
    "standardizing": Peer("scikit-learn", _standardizing, arrays),
    "squares_tall": Peer("SciPy", partial(_squares, _unconstrained), arrays),
    "squares_square": Peer("SciPy", partial(_squares, _unconstrained), arrays),
    "squares_wide": Peer("SciPy", _squares_wide, arrays),
    "squares_sparse": Peer("SciPy", _squares_sparse, _sparse_arrays, 1e-7),
    "squares_in_box": Peer("SciPy", partial(_squares, _nonnegative), arrays),
    "squares_in_ball": Peer("SciPy", partial(_squares, _in_ball), arrays),
    "squares_on_simplex": Peer("SciPy", partial(_squares, _on_simplex), arrays),
    "logistic_tall": Peer("scikit-learn", _logistic, arrays),
    "logistic_sparse": Peer("scikit-learn", _logistic, _sparse_arrays, 1e-7),
    "softmax_tall": Peer("scikit-learn", partial(_logistic, copies=2), arrays),
    "softmax_sparse": Peer("scikit-learn", partial(_logistic, copies=2), _sparse_arrays, 1e-7),
    "network_training": Peer("scikit-learn", _network, arrays, None),
    "lasso_tall": Peer("scikit-learn", partial(_lasso, 0.1), arrays),
    "lasso_wide": Peer("scikit-learn", partial(_lasso, 0.5), arrays),
    "local_logistic": Peer("scikit-learn", _local_logistic, arrays, 1e-6),
    "local_rosenbrock": Peer("SciPy", _local_rosenbrock, lambda case: case.n, 1e-7),
}
