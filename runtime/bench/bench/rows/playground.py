"""The playground in a browser. It races the clock and no peer, so it prints its own lines."""

import subprocess

from bench import mom
from bench.contest import Contest


def contests() -> list[Contest]:
    root = mom.LAUNCHER.parent / "runtime"
    subprocess.run(["npm", "ci", "--silent"], cwd=root, check=True)
    subprocess.run(["npm", "run", "--silent", "bench"], cwd=root, check=True)
    return []
