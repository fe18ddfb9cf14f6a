name: mom-peers
channels:
  - conda-forge
dependencies:
  - python=3.12
  - libblas=*=*openblas
  - numpy
  - scipy
  - numba
  - jax
  - optax
  - optuna
  - scikit-learn
  - threadpoolctl
  - pytorch-cpu
  - control
  - slycot
  - pandas
  - cvxpy
  - clarabel
  - jpype1
  - hatchling
  - pip
