# assay: target = "multiboot"
# assay: bits = 64
# assay: script = "../system/rig.ld"
# assay: expect.exit = 0
    .equ BITS, 16
    .include "../system/rig.inc"

# A move between registers has two opcodes, and the pseudo-prefix {store} asks for the rarer.
    .irp name, movss, movsd
    trial "movups WINDOW, %xmm1; movups CELL, %xmm4; {store} \name %xmm1, %xmm4; movups %xmm4, CELL"
    .endr
