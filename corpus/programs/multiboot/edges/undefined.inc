# These raise #UD. The label 9 has the rig measure rip from the instruction.

    .irp name, ud0, ud1
    .irp register, ax, si
    trial "9: \name %cx, %\register"
    trial "9: \name %ecx, %e\register"
    .if BITS == 64
    trial "9: \name %rcx, %r\register"
    .endif
    .endr
    .endr
