# assay: target = "multiboot"
# assay: bits = 64
# assay: script = "../system/rig.ld"
# assay: expect.exit = 0
    .equ BITS, 32
    .include "../system/rig.inc"
    .include "transactions.inc"
