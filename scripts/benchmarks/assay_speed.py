"""Times assay's commands beside what people would do without them.

usage: python3 scripts/benchmarks/assay_speed.py BIN

Prints Markdown.
"""

import contextlib
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import assay_inputs as inputs
import smith_inputs
import timing
from timing import Effort, Job

ONCE = Effort(least_rounds=1, most_rounds=1)

SHELL_LOOP = """
for source in "$1"/*.s; do
  as "$source" -o good.o && ld good.o -o good && smith "$source" -o bad || exit 1
  timeout 10 ./good > good.out; good=$?
  timeout 10 ./bad > bad.out; bad=$?
  [ $good = $bad ] && cmp -s good.out bad.out || exit 1
done
"""

# An assembler that takes `xor` of two quadwords for `or`.
FAULTY = 'sed "s/xor %r/or %r/" "$1" > "$2.s" && smith "$2.s" -o "$2"\n'

STILL_FAILS = """
as big.s -o good.o 2>/dev/null && ld --fatal-warnings good.o -o good 2>/dev/null || exit 1
{faulty} big.s bad 2>/dev/null || exit 1
timeout 1 ./good > good.out; good=$?
timeout 1 ./bad > bad.out; bad=$?
[ $good -lt 124 ] && ! {{ [ $good = $bad ] && cmp -s good.out bad.out; }}
"""


def once(job: Job) -> float:
    return timing.compare({"job": job}, ONCE)["job"]


def report_check() -> None:
    loop = inputs.write_script("loop", SHELL_LOOP)
    timing.print_header("`assay check`", "Shell loop", "No cache", "Reference cached")
    for title, folder in (
        ("300 programs of 60 lines", inputs.write_cases("small", 300, 30, 5)),
        ("10 compute-heavy programs", inputs.write_cases("heavy", 10, 60, 5_000_000)),
        ("10 programs of 100,000 lines", inputs.write_cases("long", 10, 66_000, 1)),
    ):
        cached = [["assay", "check", folder, "--cache", "cache"]]
        once(cached)
        times = timing.compare(
            {
                "loop": [[loop, folder]],
                "cold": [["assay", "check", folder, "--no-cache"]],
                "cached": cached,
            },
            Effort(least_rounds=5),
        )
        timing.print_row(
            title,
            timing.milliseconds(times["loop"]),
            *(timing.ratio(times["loop"], times[name]) for name in ("cold", "cached")),
        )


def report_growth() -> None:
    timing.print_header("Cases, no cache", "A case", "Peak MB of any process")
    for count in (1_000, 10_000):
        job = [["assay", "check", inputs.write_cases(f"many{count}", count, 30, 5), "--no-cache"]]
        timing.print_row(
            f"{count:,}",
            timing.milliseconds(once(job) / count),
            f"{timing.peak_megabytes(job):.0f}",
        )


def report_mutate() -> None:
    source = smith_inputs.ten_lines().sources[0]
    by_hand = [["as", source, "-o", "t.o"], ["ld", "t.o", "-o", "t"], ["./t"]]
    unit = timing.compare({"": by_hand})[""]
    once([["assay", "generate", "csmith", "--csmith", "10"]])
    timing.print_header(
        "`assay mutate`", "Mutants", "Time", "Run, for each unit", "All, for each unit", "Peak MB"
    )
    corpora: dict[str, list[str]] = {
        "The bundled corpus": [],
        "300 small programs": ["small"],
        "10 Csmith programs": ["csmith"],
    }
    for title, paths in corpora.items():
        job = [["assay", "mutate", *paths, "--cache", "cache", "--json", "mutate.json"]]
        peak = timing.peak_megabytes(job)
        seconds = once(job)
        summary = json.loads(Path("mutate.json").read_text())["summary"]
        tried = summary["killed"] + summary["survived"]
        timing.print_row(
            title,
            f"{tried:,} run, of {summary['total']:,}",
            f"{seconds:.1f} s",
            f"{tried * unit / seconds:.1f}",
            f"{summary['total'] * unit / seconds:.1f}",
            f"{peak:.0f}",
        )


def report_reduce() -> None:
    faulty = inputs.write_script("faulty", FAULTY)
    still_fails = inputs.write_script("still-fails", STILL_FAILS.format(faulty=faulty))
    guilty = "    xor %rbx, %rax\n    add %rax, cells+8\n"
    Path("big.s").write_text(inputs.program(1, 1_330, 1, guilty))
    lines = timing.count_lines(["big.s"])
    reduce = ["assay", "reduce", "big.s", "--candidate-cmd", faulty + " {sources} {output}"]
    ours = {
        layers: once([[*reduce, "-o", layers + ".s", "--layers", layers]])
        for layers in ("execution,structure", "execution")
    }
    cvise = once([["cvise", "--not-c", "--n", str(os.cpu_count()), still_fails, "big.s"]])
    timing.print_header(f"Reducing {lines:,} lines", "Time", "Lines left", "Against cvise")
    timing.print_row("cvise", f"{cvise:.1f} s", str(timing.count_lines(["big.s"])), "")
    for layers, seconds in ours.items():
        timing.print_row(
            f"`assay reduce --layers {layers}`",
            f"{seconds:.1f} s",
            str(timing.count_lines([layers + ".s"])),
            timing.ratio(cvise, seconds),
        )


def report_waits() -> None:
    once([["assay", "mutate", "small", "--cache", "cache", "--json", "mutate.json"]])
    timing.print_header("Command", "Time")
    for arguments in (
        "--version",
        "explain 48 8b 44 24 08",
        "run t",
        "check small/1.s --cache cache",
        "generate generated",
        "merge mutate.json --html page.html --junit junit.xml",
    ):
        seconds = timing.compare({"": [["assay", *arguments.split()]]}, Effort(seconds=1))[""]
        timing.print_row(f"`assay {arguments}`", timing.milliseconds(seconds))


def main(arguments: list[str]) -> None:
    if len(arguments) != 1 or shutil.which("assay", path=arguments[0]) is None:
        sys.exit(__doc__)
    os.environ["PATH"] = f"{Path(arguments[0]).resolve()}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for report in (report_check, report_growth, report_mutate, report_reduce, report_waits):
            report()
            print()


if __name__ == "__main__":
    main(sys.argv[1:])
