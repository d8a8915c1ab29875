# assay: target = "multiboot"
# assay: bits = 64
# assay: script = "../system/rig.ld"
# assay: expect.exit = 0
# Held to Bochs as: tigerlake
    .equ BITS, 64
    .include "../system/rig.inc"
    .include "flushes.inc"
