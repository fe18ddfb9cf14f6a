"""Tunes torch.optim.SGD from a NumPy Hessian: python samples/python/torch_tuning.py"""

import numpy as np
import pandas as pd
import torch

import mom

STEPS = 400

rng = np.random.default_rng(1)
features = rng.normal(size=(500, 8)) * np.geomspace(1, 10, 8)
truth = rng.normal(size=8)

problem = mom.quadratic(matrix=features.T @ features / len(features))
table = pd.DataFrame(mom.compare(problem, [mom.gd_fastest, mom.polyak, mom.rs_hb]))
print(table[["tuning", "efold", "h2_squared", "hinf_squared"]])

tuning = mom.rs_hb(problem)
x, y = torch.tensor(features), torch.tensor(features @ truth)
weights = torch.zeros(8, dtype=torch.float64, requires_grad=True)
optimizer = torch.optim.SGD([weights], **mom.to_torch(tuning))
for _ in range(STEPS):
    optimizer.zero_grad()
    ((x @ weights - y).square().mean() / 2).backward()
    optimizer.step()

error = np.linalg.norm(weights.detach().numpy() - truth)
print(f"{tuning}: an error of {error:.1e} after {STEPS} steps")
assert error < 1e-10
