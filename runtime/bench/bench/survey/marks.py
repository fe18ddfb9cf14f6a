"""What stands out in a workload's figures, which are keyed by interface and then by size."""

from collections.abc import Mapping

from bench.survey.interfaces import Figures

type Table = Mapping[str, Mapping[str, Figures]]

# Caches and the collector alone can double the time per unit.
MOST_GROWTH = 25
MOST_SLOWDOWN = 3
# Smaller differences are noise, or too small to be felt.
FELT_SECONDS, FELT_BYTES = 0.02, 200e6
SLOW_START_SECONDS = 1
# Short timings of equal speeds differ by about this factor.
LEVEL_WITH_PEER = 1.2


def marks(table: Table, interface: str, size: str) -> list[str]:
    if interface == "peer":
        return []
    own = table[interface]
    figures, found = own[size], []
    peer = table.get("peer", {}).get(size)
    if peer and interface == "java" and figures.best > LEVEL_WITH_PEER * peer.best:
        found.append(f"{figures.best / peer.best:.1f}x its peer's time")
    if size == "large" and (usual := own.get("usual")):
        if figures.best > MOST_GROWTH * usual.best + FELT_SECONDS:
            found.append(f"time grows {figures.best / usual.best:.0f}x")
        if small := own.get("small"):
            before, after = usual.peak - small.peak, figures.peak - small.peak
            if after > MOST_GROWTH * max(before, 0) + FELT_BYTES:
                found.append(f"memory grows from {before / 1e6:.0f} to {after / 1e6:.0f} MB")
    java = table.get("java", {}).get(size)
    if java and interface != "cli" and figures.best > MOST_SLOWDOWN * java.best + FELT_SECONDS:
        found.append(f"{figures.best / java.best:.0f}x Java's time")
    if size != "large" and interface in ("cli", "java") and figures.first > SLOW_START_SECONDS:
        found.append("a slow first call")
    return found
