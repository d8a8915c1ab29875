# The other address size, where it shows: at the end of the first 64 KB, which a 16-bit register
# cannot pass.

    .macro at_the_end size, instruction
    trial "movl $0x10000 - \size, %esi; movl %esi, %edi; \instruction"
    .endm

    .macro strings suffix, size, accumulator, source, destination
    at_the_end \size, "movs\suffix (\source), %es:(\destination)"
    at_the_end \size, "cmps\suffix %es:(\destination), (\source)"
    at_the_end \size, "lods\suffix (\source)"
    at_the_end \size, "lods (\source), \accumulator"
    at_the_end \size, "stos\suffix %es:(\destination)"
    at_the_end \size, "stos \accumulator, %es:(\destination)"
    at_the_end \size, "scas\suffix %es:(\destination)"
    at_the_end \size, "scas %es:(\destination), \accumulator"
    .endm

    .macro in_each_size source, destination, table
    strings b, 1, %al, \source, \destination
    strings w, 2, %ax, \source, \destination
    strings l, 4, %eax, \source, \destination
    trial "movl $0x10000 + WINDOW, %ebx; movb $5, %al; xlatb (\table)"
    .endm

    .if BITS == 16
    in_each_size %esi, %edi, %ebx
    .else
    in_each_size %si, %di, %bx
    .endif

    .irp name, loopw, loopew, loopnew, loopl, loopel, loopnel
    trial "movl $0x10000, %ecx; \name 1f; notl %ebp; 1:"
    .endr
