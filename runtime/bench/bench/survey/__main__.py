"""Times the library and the commands through each interface, and marks what stands out."""

import argparse
import math
import sys
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatch

from bench.contest import duration
from bench.survey import files, library
from bench.survey.commands import COMMANDS, Process, unused_commands
from bench.survey.interfaces import HOSTS, Failed, Figures, Host, evaluation, whole_process
from bench.survey.marks import Table, marks

SIZES = {"small": 0.01, "usual": 1, "large": 10}
INTERFACES = ("cli", *HOSTS)
SECOND_LOOKS = 3
LONG_SECONDS = 1

type Measure = Callable[[int], Figures]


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
    if interface == "java" or size != "large" or not java.keys() >= {"usual", "large"}:
        return False
    if interface == "cli":
        return java["large"].best > LONG_SECONDS
    usual = own["usual"].best
    return usual < 2 * java["usual"].best or SIZES[size] * usual > LONG_SECONDS


def survey(name: str, sizes: dict[str, int], measures: dict[str, Measure]) -> list[str]:
    """Prints a line for each interface, and gives what stands out."""
    table: dict[str, dict[str, Figures]] = {}
    found = []
    for interface, measure in sorted(measures.items(), key=lambda item: item[0] != "java"):
        own = table[interface] = {}
        cells = dict.fromkeys(sizes, "")
        for size, n in sizes.items():
            repeats_usual = size == "small" and n == sizes.get("usual")
            if repeats_usual or would_repeat_java(table, interface, size):
                continue
            try:
                figures = own[size] = measure(n)
                # A short warm-up can end while the JIT is still at work.
                for _ in range(SECOND_LOOKS):
                    if figures.warm and marks(table, interface, size):
                        figures = own[size] = replace(
                            figures, warm=min(figures.warm, measure(n).best)
                        )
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
    return found


def main() -> int:
    options = arguments()
    library.FOLDER.mkdir(parents=True, exist_ok=True)
    if unused := library.unused_names() | unused_commands():
        sys.exit(f"the survey has no workload for {', '.join(sorted(unused))}")

    def wanted(name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in options.patterns or ["*"])

    def sizes(usual: int) -> dict[str, int]:
        return {size: math.ceil(usual * SIZES[size]) for size in SIZES if size in options.size}

    workloads = {f"{each.subject}/{each.name}": each for each in library.workloads()}
    commands = {f"commands/{name}": each for name, each in COMMANDS.items()}
    names = [name for name in [*workloads, *commands] if wanted(name)]
    if not names:
        sys.exit("no workload has such a name; --list shows them")
    if options.list:
        print("\n".join(names))
        return 0

    hosts = [Host(language) for language in HOSTS if language in options.interface]

    def through_command(make: Callable[[int], Process]) -> dict[str, Measure]:
        return {"cli": lambda n: whole_process(make(n))} if "cli" in options.interface else {}

    def of_library(name: str) -> list[str]:
        workload = workloads[name]
        if workload.file:
            for n in sizes(workload.size).values():
                files.provide(library.FOLDER, workload.file, n)

        def calls(host: Host) -> Measure:
            return lambda n: host.measure(workload, n, options.warm_up)

        measures = through_command(lambda n: evaluation(workload, n))
        measures |= {host.language: calls(host) for host in hosts}
        found = survey(name, sizes(workload.size), measures)
        for host in hosts:
            host.finish_workload()
        return found

    print("A cell has the first call's time, the warm time, and the process's peak memory.\n")
    header = ["Workload", "Sizes", "Interface", *sizes(1)]
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|")
    found = []
    try:
        for name in names:
            if name in workloads:
                found += of_library(name)
            else:
                usual, make = commands[name]
                found += survey(name, sizes(usual), through_command(make))
    finally:
        for host in hosts:
            host.close()
    print("\nWhat stands out:" if found else "\nNothing stands out.", *found, sep="\n- ")
    return 1 if any(mark.endswith("FAILED") for mark in found) else 0


if __name__ == "__main__":
    sys.exit(main())
