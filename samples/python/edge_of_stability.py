"""Sharpness rises to the edge in full-batch training: python samples/python/edge_of_stability.py"""

import torch

import mom
import mom.torch

STEPS, EVERY = 2000, 40

torch.manual_seed(0)
inputs = torch.linspace(-1, 1, 20).unsqueeze(1)
targets = torch.cos(4 * torch.acos(inputs))  # The Chebyshev polynomial of degree 4.
model = torch.nn.Sequential(
    torch.nn.Linear(1, 32),
    torch.nn.Tanh(),
    torch.nn.Linear(32, 32),
    torch.nn.Tanh(),
    torch.nn.Linear(32, 1),
)
loss = torch.nn.MSELoss()
optimizer = mom.torch.Optimizer(model.parameters(), mom.gd(alpha=0.1))

steps, probes = range(0, STEPS, EVERY), []
for _ in steps:
    probes.append(mom.torch.probe(model, loss, [(inputs, targets)], optimizer))
    for _ in range(EVERY):
        optimizer.zero_grad()
        loss(model(inputs), targets).backward()
        optimizer.step()

rows = [
    {"step": step, "sharpness": seen.sharpness, "edge": seen.edge}
    for step, seen in zip(steps, probes, strict=True)
]
figure = mom.plot(
    rows,
    x="step",
    y=["sharpness", "edge"],
    title="Sharpness rises to the edge of gradient descent, and hovers there",
    y_label="curvature",
    log_y=False,
)
mom.save(figure, "edge_of_stability.svg")
print(probes[0], probes[-1], "The figure is in edge_of_stability.svg.", sep="\n")

shares = [seen.sharpness / seen.edge for seen in probes if seen.edge]
assert shares[0] < 0.7
assert 0.9 < sum(shares[-20:]) / 20 < 1.1  # It swings about the edge.
