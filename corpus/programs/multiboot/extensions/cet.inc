# Shadow stacks, with the window as one, and the tracking of indirect branches.

    .equ CET, 1 << 23
    .equ CONTROL, 0x6a2
    .equ FIRST_STACK, 0x6a4
    .equ LONG, BITS / 64                # In a token.

# The low byte of the window's page entry.
    .equ ORDINARY, 0x67
    .equ SHADOW, 0x61
    .equ USER_SHADOW, 0x65

    .macro page rights
    movb $\rights, PAGE_ENTRIES + WINDOW / 4096 * 8
    invlpg WINDOW
    .endm

    .macro allow
    set_control cr0, 0x80010033
    set_cr4 CET
    .endm

# The rig's handlers have no shadow stack, so they are out of reach until `off`.
    .macro on parts=3
    allow
    page SHADOW
    lidt no_idt_pointer
    set_msr CONTROL, \parts
    .endm

    .macro off
    set_msr CONTROL, 0
    lidt idt_pointer
    page ORDINARY
    .endm

    .macro token place, value, high=0
    movl $\value, \place
    movl $\high, \place + 4
    .endm

# Turns them on, with the pointer at `place`.
    .macro on_at place, high=0
    token \place, \place, \high
    set_msr FIRST_STACK, \place, \high
    on
    setssbsy
    .endm

    .macro writes suffix, register
    at_each_address on, "wrss\suffix %\register,", "", off
    at_each_address "allow; page USER_SHADOW", "wruss\suffix %\register,", "", "page ORDINARY"
    .endm

    .macro pointer suffix, register, low
    trial "on_at CELL; movl $0x103, %\low; incssp\suffix %\register; rdssp\suffix %\register; off"
    .endm

    .if BITS == 64
    writes d, r11d
    writes q, r11
    pointer d, r11d, r11d
    pointer q, r11, r11d
    # The fifth gigabyte maps what the first does.
    trial "movq PAGE_TABLES+0x1000, %rax; movq %rax, PAGE_TABLES+0x1020; on_at CELL, 1; rdsspq %r11; rdsspd %r13d; off"
    .else
    writes d, edi
    pointer d, edi, edi
    .endif

# Bochs 2.7 has the carry from clrssbsy the wrong way round, so that is not shown.
    at_each_address "on_at CELL", clrssbsy, "", "clc; rdsspd %edi; off"
    at_each_address "token CELL, CELL+8+LONG; on_at CELL+32", rstorssp, "", "rdsspd %edi; off"
    trial "on_at CELL; clrssbsy CELL+8; clc; off"
    trial "token CELL, CELL+8+LONG; on_at CELL+32; rstorssp CELL; saveprevssp; rdsspd %edi; off"
    .if BITS != 64
    trial "token CELL, CELL+12; on_at CELL+32; rstorssp CELL; rdsspd %edi; off"
    .endif

# A call and its return. The copy of the return address is overwritten.
    trial "on_at CELL; movl $RIG_STACK-0x400, %esp; call 1f; jmp 2f; 1: rdsspd %esi; ret; 2: rdsspd %edi; off; token CELL-8, 0"

    .macro jump register, prefix
    mov $1f, %\register
    \prefix jmp *%\register
    ud2
1:
    .endm

    .macro land register, instruction
    trial "on 4; jump \register; \instruction; xorl %edi, %edi; off"
    trial "on 0x14; jump \register, notrack; xorl %edi, %edi; off"
    .endm
    .if BITS == 64
    land rdi, endbr64
    .elseif BITS == 32
    land edi, endbr32
    .else
    land di, endbr32
    .endif

# While they are off.
    .irp instruction, endbr32, endbr64, "rdsspd %edi", "incsspd %edi", "wrssd %edi, CELL", setssbsy, saveprevssp
    trial "allow; 9: \instruction"
    .endr
    trial "9: wrussd %edi, CELL"
    trial "allow; 9: wrussd %edi, CELL"
    trial "set_cr4 CET"
    trial "allow; set_control cr0, 0x80000033"
