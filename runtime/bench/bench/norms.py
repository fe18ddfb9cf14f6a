"""A tuning's rate and norms from python-control. As a script, prints them for four tunings."""

import json
import math

import control
import numpy as np

MU, L = 1.0, 100.0


def measures(alpha: float, beta: float, nu: float) -> tuple[float, float, float]:
    """The rate, H2^2 and H-infinity^2 of the generalized momentum method on diag(MU, L)."""
    a, b, c = np.zeros((4, 4)), np.zeros((4, 2)), np.zeros((2, 4))
    for mode, curvature in enumerate((MU, L)):
        now, before = 2 * mode, 2 * mode + 1
        a[now, now] = 1 + beta - alpha * curvature * (1 + nu)
        a[now, before] = alpha * curvature * nu - beta
        a[before, now] = 1
        b[now, mode] = -alpha
        c[mode, now] = math.sqrt(curvature / 2)
    system = control.ss(a, b, c, 0, dt=1)
    covariance = control.dlyap(a, b @ b.T)
    peak, _ = control.linfnorm(system)
    rate = np.abs(system.poles()).max()
    return float(rate), float(np.trace(c @ covariance @ c.T)), float(peak) ** 2


def main() -> None:
    momentum = (math.sqrt(L) - math.sqrt(MU)) / (math.sqrt(L) + math.sqrt(MU))
    tunings = [
        (2 / (L + MU), 0.0, 0.0),
        (4 / (math.sqrt(L) + math.sqrt(MU)) ** 2, momentum**2, 0.0),
        (1 / L, momentum, momentum),
        (1 / L, 0.95, 0.0),
    ]
    names = ("rate", "h2_squared", "hinf_squared")
    print(json.dumps([dict(zip(names, measures(*tuning), strict=True)) for tuning in tunings]))


if __name__ == "__main__":
    main()
