"""Times the library and the commands through each interface, and marks what stands out."""

import argparse
import math
import statistics
import sys
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial

from bench.contest import duration
from bench.survey import files, library, peers
from bench.survey.commands import COMMANDS, Process, unused_commands
from bench.survey.interfaces import HOSTS, Failed, Figures, Host, evaluation, whole_process
from bench.survey.marks import Table, marks

SIZES = {"small": 0.01, "usual": 1, "large": 10}
INTERFACES = (*HOSTS, "cli")
# A short warm-up can end while the JIT is still at work, so what stands out gets these longer ones.
FURTHER_WARM_UPS = (0.3, 1)
LONG_SECONDS = 1

# Takes the size, and the seconds to warm up for.
type Measure = Callable[[int, float], Figures]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="runtime/bench/run survey", description=__doc__)
    parser.add_argument("patterns", nargs="*", help="workloads, as in 'files/*' or '*/csv_tall'")
    parser.add_argument("--size", nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--interface", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--warm-up", type=float, default=0.05, help="seconds of further calls")
    parser.add_argument("--list", action="store_true", help="check the coverage, and time nothing")
    return parser.parse_args()


def would_repeat_java(table: Table, interface: str, size: str) -> bool:
    """The large size is left to Java if it takes long, or if a host adds no cost of its own."""
    java, own = table.get("java", {}), table[interface]
    if interface in ("peer", "java") or size != "large" or not java.keys() >= {"usual", "large"}:
        return False
    if interface == "cli":
        return java["large"].best > LONG_SECONDS
    usual = own["usual"].best
    return usual < 2 * java["usual"].best or SIZES[size] * usual > LONG_SECONDS


def survey(
    name: str, sizes: dict[str, int], measures: dict[str, Measure], warm_up: float
) -> tuple[Table, list[str]]:
    """Prints a line for each interface. Gives the figures, and what stands out in them."""
    table: dict[str, dict[str, Figures]] = {}
    found = []
    for interface, measure in measures.items():
        own = table[interface] = {}
        cells = dict.fromkeys(sizes, "")
        for size, n in sizes.items():
            repeats_usual = size == "small" and n == sizes.get("usual")
            if repeats_usual or would_repeat_java(table, interface, size):
                continue
            try:
                figures = own[size] = measure(n, warm_up)
                for seconds in FURTHER_WARM_UPS:
                    if interface != "cli" and marks(table, interface, size):
                        warm = min(figures.best, measure(n, seconds).best)
                        figures = own[size] = replace(figures, warm=warm)
            except Failed:
                cells[size] = "FAILED"
                found.append(f"{name}, {interface}, {size}: FAILED")
                break
            times = [duration(seconds) for seconds in (figures.first, figures.warm) if seconds]
            cells[size] = ", ".join([*times, f"{figures.peak / 1e6:.0f} MB"])
            for mark in marks(table, interface, size):
                cells[size] += " !"
                found.append(f"{name}, {interface}, {size}: {mark}")
        counts = " / ".join(f"{n:,}" for n in sizes.values())
        print("|", " | ".join([name, counts, interface, *cells.values()]), "|", flush=True)
    return table, found


def print_beside_peers(tables: dict[str, Table], sizes: list[str]) -> None:
    """The peer's time over Java's, with the worst workload first."""
    ratios = {
        name: {
            size: table["peer"][size].best / own.best
            for size, own in table["java"].items()
            if size in table["peer"]
        }
        for name, table in tables.items()
        if table.get("peer") and table.get("java")
    }
    if ratios:
        print("\nThe peer's time over Java's:\n")
        print_header(["Workload", "Peer", *sizes])
    for name in sorted(ratios, key=lambda name: statistics.geometric_mean(ratios[name].values())):
        cells = [f"{ratios[name][size]:.2f}" if size in ratios[name] else "" for size in sizes]
        print("|", " | ".join([name, peers.by_workload()[name].library, *cells]), "|")


def print_header(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|\n" + "|---" * len(cells) + "|")


def main() -> int:
    options = arguments()
    library.FOLDER.mkdir(parents=True, exist_ok=True)
    if unused := library.unused_names() | unused_commands():
        sys.exit(f"the survey has no workload for {', '.join(sorted(unused))}")

    def wanted(name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in options.patterns or ["*"])

    def sizes(usual: int) -> dict[str, int]:
        return {size: math.ceil(usual * SIZES[size]) for size in SIZES if size in options.size}

    workloads = {each.full_name: each for each in library.workloads()}
    if orphans := peers.by_workload().keys() - workloads.keys():
        sys.exit(f"the survey has a peer but no workload for {', '.join(sorted(orphans))}")
    commands = {f"commands/{name}": each for name, each in COMMANDS.items()}
    names = [name for name in [*workloads, *commands] if wanted(name)]
    if not names:
        sys.exit("no workload has such a name; --list shows them")
    if options.list:
        print("\n".join(names))
        return 0

    hosts = [Host(language) for language in HOSTS if language in options.interface]

    def through_command(make: Callable[[int], Process]) -> dict[str, Measure]:
        return {"cli": lambda n, _: whole_process(make(n))} if "cli" in options.interface else {}

    def of_library(name: str) -> tuple[Table, list[str]]:
        workload = workloads[name]
        if workload.file:
            for n in sizes(workload.size).values():
                files.provide(workload.file, n)

        measures: dict[str, Measure] = {
            host.language: partial(host.measure, workload)
            for host in hosts
            if host.language != "peer" or name in peers.by_workload()
        }
        measures |= through_command(partial(evaluation, workload))
        surveyed = survey(name, sizes(workload.size), measures, options.warm_up)
        for host in hosts:
            host.finish_workload()
        return surveyed

    print("A cell has the first call's time, the warm time, and the process's peak memory.\n")
    print_header(["Workload", "Sizes", "Interface", *sizes(1)])
    tables, found = {}, []
    try:
        for name in names:
            if name in workloads:
                tables[name], marked = of_library(name)
            else:
                usual, make = commands[name]
                tables[name], marked = survey(name, sizes(usual), through_command(make), 0)
            found += marked
    finally:
        for host in hosts:
            host.close()
    print_beside_peers(tables, list(sizes(1)))
    print("\nWhat stands out:" if found else "\nNothing stands out.", *found, sep="\n- ")
    return 1 if any(mark.endswith("FAILED") for mark in found) else 0


if __name__ == "__main__":
    sys.exit(main())
