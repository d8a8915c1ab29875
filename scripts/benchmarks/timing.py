"""Times whole processes side by side, and prints the results as Markdown."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Mapping, Sequence

Command = Sequence[str]
# Commands that run one after another, such as an assembler and then a linker.
Job = Sequence[Command]


class JobFailed(Exception):
    """A command did not exit with 0, so its time means nothing."""


@dataclass(frozen=True)
class Effort:
    """How long to go on timing one comparison."""

    least_rounds: int = 7
    most_rounds: int = 300
    seconds: float = 2.0


def run(job: Job) -> float:
    """Runs a job in the working folder, and returns its wall-clock seconds."""
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = dict(os.environb)
    start = time.perf_counter()
    for command in job:
        # subprocess would add more than the fastest jobs take.
        child = os.posix_spawnp(command[0], list(command), environment, file_actions=silence)
        if os.waitpid(child, 0)[1] != 0:
            raise JobFailed(" ".join(command[:12]))
    return time.perf_counter() - start


def compare(jobs: Mapping[str, Job], effort: Effort = Effort()) -> dict[str, float]:
    """The median seconds of each job. They take turns, so that a change in load hits all alike."""
    samples: dict[str, list[float]] = {name: [] for name in jobs}
    deadline = time.perf_counter() + effort.seconds
    for finished in range(effort.most_rounds):
        if finished >= effort.least_rounds and time.perf_counter() > deadline:
            break
        for name, job in jobs.items():
            samples[name].append(run(job))
    return {name: statistics.median(times) for name, times in samples.items()}


def peak_megabytes(job: Job) -> float:
    """The largest resident set of any of a job's commands.

    GNU time starts them, since a child's peak counts that of the process it was forked from.
    """
    peaks = []
    for command in job:
        result = subprocess.run(
            ["time", "-f", "%M", *command], check=True, capture_output=True, text=True
        )
        peaks.append(int(result.stderr.split()[-1]) / 1024)
    return max(peaks)


def count_lines(paths: Iterable[str]) -> int:
    return sum(Path(path).read_bytes().count(b"\n") for path in paths)


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.001 else 1 if seconds < 0.1 else 0}f} ms"


def ratio(theirs: float, ours: float) -> str:
    return f"{theirs / ours:.1f}x"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|" + "---|" * len(titles))
