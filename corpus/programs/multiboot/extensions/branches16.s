# assay: target = "multiboot"
# assay: bits = 64
# assay: script = "../system/rig.ld"
# assay: expect.exit = 0
# Held to Bochs as: tigerlake
    .equ BITS, 16
    .include "../system/rig.inc"

# A 16-bit branch clears the upper half of eip. These start at the image's second address.
    .macro from_above count, equal, branch
    trial "movl $\count, %ecx; cmpb $1 - \equal, %ch; ljmpl $CODE, $1f + HIGH; 1: \branch 2f; ud2; 2:"
    .endm

    .irp size, , w, l
    from_above 2, 0, loop\size
    from_above 2, 1, loope\size
    from_above 2, 0, loopne\size
    .endr
    from_above 0, 0, jcxz
    from_above 0, 0, jecxz
