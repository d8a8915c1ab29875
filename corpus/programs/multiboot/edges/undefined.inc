# These raise #UD. The label 9 has the rig measure rip from the instruction.

    .irp name, ud0, ud1
    trial "9: \name %cx, %si"
    trial "9: \name %ecx, %esi"
    .if BITS == 64
    trial "9: \name %rcx, %rsi"
    .endif
    .endr
