"""Train a PyTorch model with any of Mom's tunings.

`import mom` alone does not import PyTorch.
"""

from mom.torch._optimizer import Optimizer as Optimizer
