"""Runs the rows named on the command line, or all of them, and prints one table."""

import argparse
import importlib
import os
import pkgutil
import subprocess
import sys

from bench import rows
from bench.contest import HEADER, Settings, hold

# Each side's own setting for a processor that has AVX2 and no AVX-512.
AVX2_ONLY = {
    "JAVA_TOOL_OPTIONS": "-XX:UseAVX=2",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
    # With a newer processor's cache size, eigh crashes in those kernels.
    "OPENBLAS_L2_SIZE": "512",
    "NUMBA_CPU_NAME": "znver3",
    "NUMBA_CPU_FEATURES": "",
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


def main() -> int:
    known = sorted(module.name for module in pkgutil.iter_modules(rows.__path__))
    parser = argparse.ArgumentParser(prog="runtime/bench/run", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="row", help=", ".join(known))
    parser.add_argument("--rounds", type=int, default=7, help="timed turns for each side")
    parser.add_argument("--warm-up", type=float, default=3, help="untimed seconds for each side")
    parser.add_argument("--avx2", action="store_true", help="keep both sides from using AVX-512")
    parser.add_argument("--in-process", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.rows) - set(known):
        parser.error(f"there is no row {min(unknown)}; the rows are {', '.join(known)}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    if options.in_process:
        settings = Settings(options.rounds, options.warm_up)
        row = importlib.import_module(f"{rows.__name__}.{options.rows[0]}")
        agreements = [hold(contest, settings) for contest in row.contests()]
        return 0 if all(agreements) else 1

    if options.avx2:
        os.environ.update(AVX2_ONLY)
    print(HEADER, flush=True)
    # A process for each row, so that none inherits another's threads, pinning or heap.
    command = [sys.executable, "-m", "bench", "--in-process"]
    command += [f"--rounds={options.rounds}", f"--warm-up={options.warm_up}"]
    failures = [subprocess.call([*command, name]) for name in options.rows or known]
    return 1 if any(failures) else 0


if __name__ == "__main__":
    sys.exit(main())
