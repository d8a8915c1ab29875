# The instructions that ask about a selector. Real mode has none of them.

    .irp instruction, lar, lsl
    .irp register, cx, edx
    trial "movw $READ_ONLY, %bx; \instruction %bx, %\register"
    at_each_address "movw $READ_ONLY, CELL", \instruction, ", %\register"
    .endr
    trial "movw $READ_ONLY, %bx; \instruction %ebx, %ecx"
    .if BITS == 64
    .irp register, r10w, r11d, r13
    trial "movw $READ_ONLY, %r8w; \instruction %r8w, %\register"
    .endr
    at_each_address "movw $READ_ONLY, CELL", \instruction, ", %r13"
    trial "movw $READ_ONLY, %r8w; \instruction %r8d, %r11d"
    trial "movw $READ_ONLY, %r8w; \instruction %r8, %r13"
    .endif
    .endr

    .irp instruction, verr, verw
    .irp selector, DATA, READ_ONLY, EXECUTE_ONLY
    trial "movw $\selector, %cx; \instruction %cx"
    .endr
    .if BITS == 64
    trial "movw $DATA, %r11w; \instruction %r11w"
    .endif
    at_each_address "movw $DATA, CELL", \instruction
    .endr

    .irp suffix, "", w
    trial "push\suffix %fs; pop\suffix %gs"
    .endr

    .if BITS != 64
    trial "movw $0x1230, %cx; movw $0x4562, %dx; arpl %dx, %cx"
    trial "movw $0x1233, %cx; movw $0x4562, %dx; arpl %dx, %cx"
    at_each_address "movw $0x4563, %dx", "arpl %dx,"
    .endif
