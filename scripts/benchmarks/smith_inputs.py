"""Writes the inputs that smith is timed on into the working folder."""

import base64
import random
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterable

DUKTAPE = "/usr/share/duktape/duktape.c"  # From Debian's duktape-dev.
START = ".text\n.globl _start\n_start:\nmov $60, %eax\nxor %edi, %edi\nsyscall\n"


@dataclass
class Workload:
    title: str
    sources: list[str]
    script: str | None = None
    library: list[str] = field(default_factory=list)  # All in one folder.


def write(name: str, lines: Iterable[str]) -> str:
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as file:
        file.writelines(line + "\n" for line in lines)
    return name


def as_bytes(base64_line: re.Match[str]) -> str:
    """No rival has .base64."""
    return ".byte\t" + ",".join(str(byte) for byte in base64.b64decode(base64_line[1]))


def compile_duktape(*flags: str) -> str:
    """gcc's assembly for Duktape, compiled once for each set of flags."""
    path = Path("duktape" + "".join(flags) + ".s")
    if not path.exists():
        subprocess.run(["gcc", "-S", "-w", "-fno-pie", *flags, DUKTAPE, "-o", path], check=True)
    return re.sub(r'\.base64\t"(.*)"', as_bytes, path.read_text())


def undefined_names(source: str) -> list[str]:
    subprocess.run(["as", "-o", "probe.o"], input=source, text=True, check=True)
    listing = subprocess.run(["nm", "-uj", "probe.o"], text=True, check=True, capture_output=True)
    return listing.stdout.split()


def compiler_output(title: str, text: str, lines: int, split: bool = False) -> Workload:
    """About `lines` lines: copies of `text` with their own names, in one file or in one each."""
    defined = set(re.findall(r"^(?:\t\.comm\t|\t\.set\t|(?=\S+:))(\"?[\w.]+\"?)", text, re.M))
    defined.update(re.findall(r"view (\.LVU\d+)", text))
    # Strings and names alternate with the text between them.
    pieces = re.split(r'("(?:[^"\\\n]|\\.)*"|(?<![\w.%@])[A-Za-z_.][\w.]*)', text)
    stride = 1 + max(int(number) for number in re.findall(r"\.L[A-Z]*(\d+)", text))

    def renamed(name: str, copy: int) -> str:
        numbered = re.fullmatch(r"(\.L[A-Z]*)(\d+)", name)
        if numbered:  # As the compiler would have gone on counting.
            return f"{numbered[1]}{int(numbered[2]) + copy * stride}"
        return f'{name[:-1]}_{copy}"' if name.endswith('"') else f"{name}_{copy}"

    def copies() -> Iterable[str]:
        stubs = (f".globl {name}\n{name}: ret\n" for name in undefined_names(text))
        yield START + "".join(stubs)  # In place of libc.
        for copy in range(max(1, round(lines / text.count("\n")))):
            names = {name: renamed(name, copy) for name in defined}
            yield "".join(names.get(piece, piece) for piece in pieces)

    stem = re.sub(r"\W+", "-", title)
    if split:
        return Workload(title, [write(f"{stem}{i}.s", [part]) for i, part in enumerate(copies())])
    return Workload(title, [write(stem + ".s", copies())])


def accepted_by_tcc(text: str) -> str:
    """`text` without the kinds of line that tcc's assembler refuses."""

    def accepts(line: str) -> bool:
        call = ["tcc", "-c", write("probe.s", [line]), "-o", "probe.o"]
        return subprocess.run(call, capture_output=True).returncode == 0

    verdicts: dict[str, bool] = {}
    kept = []
    for line in text.splitlines():
        shape = re.sub(r'".*"|(?<=[\s$,+])-?[\w.]+', "N", line.lstrip())
        if line.endswith(":"):
            shape = "label"
        if shape not in verdicts:
            verdicts[shape] = accepts(line)
        # tcc reads a .set of an address, but then fails to link.
        if verdicts[shape] and not shape.startswith(".set"):
            kept.append(line)
    return "\n".join(kept) + "\n"


def ten_lines() -> Workload:
    body = ["lea text(%rip), %rsi", "ret", ".data", 'text: .ascii "hello"']
    return Workload("Ten lines", [write("ten.s", [START.rstrip(), *body])])


MACROS = r"""
.macro save regs:vararg
.irp r, \regs
  push %\r
.endr
.endm
.macro checked op, address, register=%eax
1: \op \address, \register
.pushsection .rodata.table, "a"
  .long 1b - ., .Lafter\@ - .
.popsection
.Lafter\@:
.endm
.macro handler name, number
.globl \name
\name:
  save rax, rbx, r12
.if \number & 1
  checked mov, \number(%rdi)
.else
  checked add, 8(%rsi), %ecx
.endif
.set slot, 0
.rept 3
  mov %rax, slot(%rsp)
  .set slot, slot + 8
.endr
  ret
.size \name, . - \name
.endm
"""


def macro_heavy() -> Workload:
    calls = (f"handler h{i}, {i}" for i in range(30_000))
    return Workload("Macro-heavy", [write("macros.s", [START, MACROS, *calls])])


def data_heavy() -> Workload:
    pick = random.Random(1)

    def rows() -> Iterable[str]:
        yield START + ".data"
        for i in range(50_000):
            yield f"d{i}: .byte " + ",".join(f"0x{byte:02x}" for byte in pick.randbytes(16))
            yield ".long " + ", ".join(str(pick.getrandbits(31)) for _ in range(4))
            yield f".quad d{pick.randrange(50_000)}+{i % 16}, {pick.getrandbits(63)}"
            yield f'.string "entry {i} of the table\\n"'
            yield f".double {pick.uniform(-1e6, 1e6)}"
            yield ".balign 8"

    return Workload("Data-heavy", [write("data.s", rows())])


def function(name: str, callee: str, lines: int) -> str:
    body = "".join(f"add ${i}, %eax\nmov %rax, {8 * i}(%rsp)\n" for i in range(lines // 2))
    return f".globl {name}\n{name}:\n{body}call {callee}\nret"


def modules(folder: str) -> list[str]:
    """1,000 files, each of which calls the next."""
    return [
        write(f"{folder}/m{i}.s", [function(f"f{i}", f"f{(i + 1) % 1000}", 100)])
        for i in range(1000)
    ]


def many_files() -> Workload:
    return Workload("1,000 files", [write("start.s", [START]), *modules("files")])


def many_sections(count: int = 100_000) -> Workload:
    sections = (
        f'.section .text.f{i},"ax",@progbits\n' + function(f"f{i}", f"f{i // 2}", 2)
        for i in range(count)
    )
    return Workload(f"{count:,} sections", [write(f"sections{count}.s", [START, *sections])])


def script_heavy() -> Workload:
    rules = (
        f".out{i} ALIGN(64) : {{ start{i} = .; KEEP(*(.text.f{i} .text.f{i}?)) end{i} = .; }}"
        for i in range(100, 600)
    )
    rest = ".text : { *(.text) *(SORT(.text.*)) } }"
    script = write("many.ld", ["ENTRY(_start) SECTIONS { . = 1M;", *rules, rest])
    return Workload("A script of 500 rules", many_sections(10_000).sources, script)


def library() -> Workload:
    user = write("user.s", [START, "call f0"])
    return Workload("A library of 1,000 sources", [user], library=modules("library"))
