"""Train a PyTorch model with any of Mom's tunings, and measure its curvature and noise.

`import mom` alone does not import PyTorch.
"""

from mom.torch._optimizer import Optimizer as Optimizer
from mom.torch._probe import Probe as Probe
from mom.torch._probe import probe as probe
