"""Values of every kind and origin, for the tests of pickling.

`python pickled_values.py FILE` writes them all to a file. The files in `pickles` were made so, one
for each version of the format. Never write one anew.
"""

import math
import pickle
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse

import mom

BLOCKS = """
let scale = 0.5
var shift = 1
let unused = "not needed"
fn even(n) = if n == 0 { true } else { odd(n - 1) }
fn odd(n) = if n == 0 { false } else { even(n - 1) }
fn scaled(a, by = scale) = (by * a)
fn adder(n) {
  fn count(m) = if m == 0 { n } else { 1 + count(m - 1) }
  count
}

## Gradient descent at a scaled step.
method damped(alpha) { x[k+1] = x[k] - scaled(alpha) * grad(x[k]) }
method twice(alpha) = damped(2 * alpha)
method ball = heavy_ball
tuning safe(L, share = 1) = damped(share / L)
tuning bound = safe(share: 0.5)
problem valley {
  let centre = [shift, 2 * shift]
  f(x) = scaled(sum((x - centre)^2))
  start = [0, 0]
  L = 1
}
noise drift { w[k] = 0 * x[k] + scale }
shift = 7
{
  even: even, count: adder(3), damped: damped, own: damped(1), alias: twice(0.5), ball: ball,
  safe: safe, bound: bound, valley: valley, drift: drift,
  scheduled: gd(k -> (scale
    / (k + 1))),
}
"""

CSV = ",size,kind,y\na,1,red,2\nb,2,NA,4\nc,3,blue,7\nd,5,red,9\n"


def read(reader: Any, text: str) -> Any:
    """What a reader makes of a file, which is gone afterwards."""
    with tempfile.TemporaryDirectory(prefix="private") as folder:
        file = Path(folder, "data.txt")
        file.write_text(text)
        return reader(file)


def values() -> dict[str, Any]:
    bowl = mom.quadratic(mu=1, L=9)
    table = read(mom.read_csv, CSV)
    data = mom.dataset(table, target="y", categories=["kind"], missing="mean", standardize=True)
    sparse = mom.dataset(scipy.sparse.csr_array(np.diag([1.0, 2.0, 4.0])), [1, 1, 1])
    frame = pd.DataFrame({"grade": pd.Categorical([3, 1, 3]), "good": [True, False, None]})
    return {
        **mom.eval(BLOCKS),
        "bowl": bowl,
        "dense": mom.quadratic(matrix=np.array([[5.0, 4.0], [4.0, 5.0]])),
        "gradient": bowl.grad,
        "class": mom.smooth(mu=1, L=4),
        "penalty": mom.l1(0.5),
        "library": mom.polyak,
        "partial": mom.rhb(0.9),
        "tuned": mom.polyak(bowl),
        "wrapped": mom.sam(mom.nesterov),
        "python": mom.gd(math.cos),
        "decay": mom.cosine(2, steps=10),
        "noises": mom.gaussian(2) + mom.relative(0.1),
        "table": table,
        "frame": mom.eval("t -> t")(frame),
        "data": data,
        "part": mom.split(mom.dataset(np.eye(4), list("abcd")), test=0.5).test,
        "libsvm": read(mom.read_libsvm, "1 1:2 3:4\n-1 2:1\n"),
        "fit": mom.least_squares(sparse),
        "run": mom.run(bowl, mom.gd(0.1), steps=2),
        "analysis": mom.analyze(bowl, mom.gd(0.1)),
        "proof": mom.guarantee(mom.smooth(mu=0, L=1), mom.gd(1), steps=1),
        "settings": mom.eval("let s = to_torch(gd(1)); () -> s"),
        "record": mom.eval("{a: 1}"),
        "script": mom.compile("param n = 1; n * 7"),
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(pickle.dumps(values(), protocol=4))
