# A flush checks its address as a load does, so on an absent page cr2 shows the address. The label 9
# has the rig measure rip from the instruction, whose length may vary.

    .equ CELL, 0x840
    .irp flush, clflush, clflushopt, clwb
    at_each_address "movb $0, PAGE_TABLES + 0x3000; invlpg CELL", "9: \flush"
    .endr
