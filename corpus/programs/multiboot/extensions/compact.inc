# The compacted form of the saved state. Of the area at CELL, the window shows the x87's words, MXCSR
# and two x87 registers; the header and two SSE registers are copied in front of it.

    .macro choose components
    set_cr4 XSAVE
    xorl %ecx, %ecx
    movl $3, %eax
    xorl %edx, %edx
    xsetbv
    movl $\components, %eax
    .endm

    .macro fill components=3
    choose \components
    fldpi
    fld1
    movups WINDOW, %xmm0
    movups WINDOW + 16, %xmm7
    movl $0x3f80, CELL + 600
    ldmxcsr CELL + 600
    .endm

    .macro spoil
    fninit
    xorps %xmm0, %xmm0
    xorps %xmm7, %xmm7
    movl $0x5f80, CELL + 600
    ldmxcsr CELL + 600
    .endm

# The last opcode, its pointers and MXCSR's mask differ from processor to processor.
    .macro hide_details
    movw $0, CELL + 6
    .irp offset, 8, 12, 16, 20, 28
    movl $0, CELL + \offset
    .endr
    .endm

    .macro show_area
    hide_details
    .irp part, "512, 0", "160, 16", "272, 32"
    copy \part
    .endr
    .endm

    .macro copy from, to
    movups CELL + \from, %xmm1
    movups %xmm1, WINDOW + \to
    xorps %xmm1, %xmm1
    movups %xmm1, CELL + \from
    .endm

    .macro show_registers
    fxsave CELL
    .irp offset, 42, 44, 46, 58, 60, 62         # Only some processors clear the x87 registers' padding.
    movw $0, CELL + \offset
    .endr
    show_area
    .endm

    .macro compacted suffix
    at_each_address fill, xsaves\suffix, "", show_area
    at_each_address fill, xsavec\suffix, "", show_area
    at_each_address "fill; xsaves CELL; spoil", xrstors\suffix, "", show_registers
    .endm

    compacted
    .if BITS == 64
    compacted 64
    .endif

# One component alone is saved, and the other then restored as it is at first.
    .irp components, 1, 2
    trial "fill \components; xsavec CELL; show_area"
    trial "fill \components; movl $0x1f80, CELL+24; xsavec CELL; movl $3, %eax; xrstor CELL; show_registers"
    trial "fill; xsavec CELL; spoil; fldz; fldz; movl $\components, %eax; xrstors CELL; show_registers"
    .endr

# What is refused: a wrong header, a reserved bit of MXCSR, a misaligned area, an x87 that is not ours.
    trial "choose 3; 9: xrstors CELL"
    .irp offset, 512, 520, 528, 26
    trial "fill; xsaves CELL; hide_details; orb $0x10, CELL+\offset; 9: xrstors CELL"
    .endr
    trial "choose 3; 9: xsaves CELL+16"
    trial "set_control cr0, 0x8000003b; choose 3; 9: xsaves CELL"
    trial "9: xsaves CELL"
