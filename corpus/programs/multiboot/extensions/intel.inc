# Intel's smaller extensions.

# The spare page is written, and then mapped to another frame, which shows once the TLB forgets it.
    .macro move_spare
    xorb $1, PAGE_ENTRIES + SPARE / 4096 * 8 + 2
    .endm

    .macro describe_spare low
    movl $0x55, SPARE
    move_spare
    .irp offset, 0, 4, 12
    movl $0, CELL + \offset
    .endr
    movl $SPARE, CELL + 8
    xorl %\low, %\low
    .endm

# The window's own bytes are no descriptor, where the zeros around it would be one.
    .macro contexts low, register
    at_each_address "describe_spare \low", invpcid, ", %\register", "movl SPARE, %edx; move_spare; invlpg SPARE"
    at_each_address "xorl %\low, %\low", "9: invpcid", ", %\register"
    .irp type, 1, 2, 4
    trial "movl $5, CELL; movl $0, CELL+4; movl $\type, %\low; 9: invpcid CELL, %\register"
    .endr
    .endm

    .if BITS == 64
    contexts r11d, r11
    trial "set_msr 0xc0000103, 0x1234; rdpid %r11"
    .else
    contexts ecx, ecx
    trial "set_msr 0xc0000103, 0x1234; rdpid %edi"
    .endif

# Only the spare page's second address is mapped, so the whole of eax matters.
    .macro watch instruction
    xorb $1, PAGE_ENTRIES + SPARE / 4096 * 8
    invlpg SPARE
    xorl %ecx, %ecx
    .if BITS == 64
    movabsq $0x700000000 + HIGH + SPARE, %rax
    .else
    movl $HIGH + SPARE, %eax
    .endif
    \instruction
    setz %dl
    xorb $1, PAGE_ENTRIES + SPARE / 4096 * 8
    .endm

    .macro watch_eax
    monitor %eax, %ecx, %edx
    .endm

    trial "watch watch_eax"
    trial "xorl %ecx, %ecx; movl $CELL, %eax; monitor"
    .if BITS == 64
    trial "xorl %ecx, %ecx; movl $CELL, %eax; monitor %rax, %ecx, %edx"
    .endif
    trial "movl $CELL, %eax; monitor"

# A store to the watched line comes first, so there is no wait.
    .irp instruction, mwait, "mwait %eax, %ecx"
    trial "xorl %ecx, %ecx; movl $CELL, %eax; monitor; incb CELL; xorl %eax, %eax; \instruction"
    .endr
    trial "mwait"

    trial "xorl %ecx, %ecx; rdpmc"
    trial "movl $100, %ecx; rdpmc"
    trial "getsec"

# Ring 3 runs nothing but an `int`, after `movl $0, %edx` as 32- and 64-bit code have it.
    .macro leave_kernel instruction
    set_msr 0x174, 0xc0
    movl $TOP - 8, %ecx
    movl $1f, %edx
    \instruction
    ud2
1:  .byte 0xba, 0, 0, 0, 0
    .endm

    .if BITS == 64
    trial "leave_kernel sysexitl"
    trial "leave_kernel sysexitq"
    trial "set_msr 0x174, 0xc0; set_msr 0x175, TOP-8; set_msr 0x176, 1f; movl $0, %eax; sysenter; ud2; 1:"
    .endif
    trial "int1"
