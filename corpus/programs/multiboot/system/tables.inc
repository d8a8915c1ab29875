# The descriptor tables' registers, and the machine status word.

# A table's register is set right again before the trial's last interrupt needs it.
    .macro table name, suffix
    .if BITS == 64
    at_each_address "movl $0x1234, CELL+6", l\name\suffix, "", "s\name CELL+16; l\name \name\()_pointer"
    .else
    at_each_address "", l\name\suffix, "", "s\name\()l CELL+16; l\name\()l \name\()_pointer"
    .endif
    at_each_address "", s\name\suffix
    .endm

    .irp name, gdt, idt
    table \name
    .if BITS == 16
    table \name, l
    .elseif BITS == 32
    table \name, w
    .endif
    .endr

# Intel syntax has no suffix, and takes the size from the operand.
    .macro load_wide name
    .intel_syntax noprefix
    l\name fword ptr [CELL]
    .att_syntax
    .endm

    .if BITS == 16
    .irp name, gdt, idt
    trial "load_wide \name; s\name\()l CELL+16; l\name\()l \name\()_pointer"
    .endr
    .endif

    .macro with_selector selector, instruction
    trial "movw $\selector, %cx; \instruction %cx"
    .if BITS == 64
    trial "movw $\selector, %r11w; \instruction %r11w"
    .endif
    at_each_address "movw $\selector, CELL", \instruction
    .endm

    with_selector LOCAL_TABLE, lldt
    with_selector OTHER_TASK, ltr
    with_selector 0x3f, lmsw

    .irp instruction, sldt, str, smsw
    at_each_address "movw $LOCAL_TABLE, %ax; lldt %ax", \instruction
    .irp register, cx, edx
    trial "movw $LOCAL_TABLE, %ax; lldt %ax; \instruction %\register"
    .endr
    .if BITS == 64
    .irp register, r11w, r10d, r8
    trial "movw $LOCAL_TABLE, %ax; lldt %ax; \instruction %\register"
    .endr
    .endif
    .endr
