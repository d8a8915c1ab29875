# Software interrupts, undefined instructions, and the fast ways into and out of the kernel.

    trial "int $0x32"
    trial "int $3"
    trial "int3"
    trial "ud2"
    trial "rsm"
    .if BITS != 64
    trial "movb $0x7f, %al; incb %al; into"
    trial "into"
    .endif

# These load selectors without looking at the GDT. What they enter runs nothing but an `int`, which
# is the same in every mode.
    .macro system_call instruction
    set_msr 0xc0000081, 0, 0x00a30090
    set_msr 0xc0000082, 1f
    set_msr 0xc0000083, 1f
    set_msr 0xc0000084, 0x80
    set_msr 0x174, 0xc0
    set_msr 0x175, TOP-8
    set_msr 0x176, 1f
    movl $0, %eax
    .ifc \instruction, syscall
    syscall
2:  ud2
1:  .byte 0x81, 0xe9                    # 64-bit code: subl $2b, %ecx
    .long 2b
    .else
    \instruction
    ud2
1:
    .endif
    .endm

    .macro system_return instruction, target
    set_msr 0xc0000081, 0, 0x00a30090
    set_msr 0x174, 0xc0
    movl $TOP - 8, %ecx
    movl $1f, %\target
    .if BITS == 64
    movl $0x843, %r11d
    .endif
    \instruction
    ud2
1:  .ifc \target, ecx
    .byte 0xb9, 0, 0, 0, 0              # 32- or 64-bit code: movl $0, %ecx
    .else
    .byte 0xba, 0, 0, 0, 0              # The same for edx.
    .endif
    .endm

    trial "system_call syscall"
    .if BITS == 64
    trial "system_return sysretq, ecx"
    trial "system_return sysretl, ecx"
    .else
    trial "system_call sysenter"
    trial "system_return sysret, ecx"
    trial "system_return sysexit, edx"
    .endif
