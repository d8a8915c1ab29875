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

    .irp name, cmpss, cmpsd
    at_each_address "movups CELL, %xmm1", "\name $0,", ", %xmm1", "movups %xmm1, WINDOW"
    .endr
    trial "movups CELL, %xmm1; cmppd $0, %xmm1, %xmm1; movups %xmm1, WINDOW"

# The rest runs in ring 3 and is denied every port. In real mode, what these could be mistaken for
# would reach for a device or an MSR that is not there, and prove nothing.
    trial "orb $0x60, gdt + OTHER_CODE + 5; movb $0xf3, gdt + READ_ONLY + 5; movw $-1, task_state + 0x66"

    .macro enter_ring_3
    movw $WINDOW, %sp
    .irp segment, fs, gs
    pushw $READ_ONLY + 3
    popw %\segment
    .endr
    .irp word, READ_ONLY+3, 0, OTHER_CODE+3, 1f
    pushw $\word
    .endr
    lret
1:
    .endm

    .macro in_ring_3 code
    trial "enter_ring_3; \code"
    .endm

    .irp register, ax, eax
    in_ring_3 "imul $5, %\register"
    in_ring_3 "xor $0x1234, %\register"
    .endr
    in_ring_3 "imul $5, %cx, %bx"
    in_ring_3 "imul $5, %ecx, %ebx"
    in_ring_3 "bt $5, %cx"
    in_ring_3 "jcxz 2f; notl %ebp; 2:"
    in_ring_3 "jecxz 2f; notl %ebp; 2:"
    in_ring_3 "comiss %xmm1, %xmm1"
    in_ring_3 "comisd %xmm1, %xmm1"
    in_ring_3 "cvtsi2sd %ecx, %xmm1"
    in_ring_3 "shufps $5, %xmm1, %xmm1"
    in_ring_3 "emms"
    in_ring_3 "fld1; fld1; fcomip %st(1), %st"
