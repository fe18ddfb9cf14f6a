"""The survey's worker on CPython and GraalPy. `interfaces.Host` says what it is asked."""

import importlib
import json
import sys
import time

mom = importlib.import_module("mom")

while line := sys.stdin.readline():
    if request := json.loads(line):
        source, folder, size, _ = request
        workload = mom.eval(source, folder=folder)
        work, given = workload["work"], workload["input"](size)
        print(0, flush=True)
    else:
        start = time.perf_counter()
        work(given)
        print(time.perf_counter() - start, flush=True)
