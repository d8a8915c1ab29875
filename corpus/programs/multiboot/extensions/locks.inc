# With split-lock detection on, a locked access across two cache lines raises #AC, and a plain one
# does not. The label 9 has the rig measure rip from the instruction.

    .equ LINE_END, WINDOW + 63

    trial "movl $0x33, %ecx; movl $1 << 29, %eax; xorl %edx, %edx; wrmsr"

    .macro split name, suffix, operands:vararg
    trial "movl $5, %ecx; 9: lock \name\suffix \operands"
    .endm

    .macro locks suffix, register
    .irp name, add, or, adc, sbb, and, sub, xor
    split \name, \suffix, $5, LINE_END
    split \name, \suffix, $0x1234, LINE_END
    split \name, \suffix, \register, LINE_END
    .endr
    .irp name, inc, dec, not, neg
    split \name, \suffix, LINE_END
    .endr
    .irp name, xadd, cmpxchg
    split \name, \suffix, \register, LINE_END
    .endr
    .irp name, bts, btr, btc
    split \name, \suffix, $5, LINE_END
    split \name, \suffix, \register, LINE_END
    .endr
    .endm

    locks w, %cx
    locks l, %ecx
    .if BITS == 64
    locks q, %rcx
    .endif
    split cmpxchg8b, , LINE_END
