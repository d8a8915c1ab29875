# Transfers and frames whose size no suffix gives, or whose target is a plain number or symbol.

# Each goes to the label 1, and what lies at the label 2 must not run.
    .macro land
2:  ud2
1:  notl %ebp
    .endm

# The return address that a call pushed, and the pointer that it went through, become zero.
    .macro forget suffix
    mov\suffix $0, (%esp)
    movl $0, cell
    .endm

    .if BITS == 16
    trial "movl $1f + HIGH, %ecx; jmp *%ecx; land; movl $0, %ecx"
    trial "movl $1f + HIGH, cell; jmpl *cell; land; movl $0, cell"
    trial "movl $1f + HIGH, cell; calll *cell; land; forget l"
    .else
    trial "movl $1f + HIGH, cell; movw $CODE, cell + 4; ljmp *cell; land; movl $0, cell"
    trial "movl $1f + HIGH, cell; movw $CODE, cell + 4; lcall *cell; land; forget l"
    .endif
    .if BITS == 32
    trial "movw $1f, cell; jmpw *cell; land; movl $0, cell"
    trial "movw $1f, cell; callw *cell; land; forget w"
    .endif

    .macro return_by instruction:vararg
    movl $1f + HIGH, TOP
    movl $CODE, TOP + 4
    movl $0x8c3, TOP + 8
    movl $TOP - 16, TOP + 12
    movl $DATA, TOP + 16
    \instruction
    land
    movl $0, TOP
    .endm

    .if BITS != 16
    trial "movw $1f, TOP; movw $CODE, TOP + 2; movw $0x8c3, TOP + 4; movw $TOP, TOP + 6; movl $DATA, TOP + 8; iretw; land; movw $0, TOP"
    .endif
    .if BITS == 64
    trial "return_by lret"
    trial "return_by lret $0x184"
    trial "return_by iret"
    .endif

# The code segment gets the base at which `offset`, cut to `mask`, is the label 1.
    .macro to_number instruction, offset, mask, after:vararg
    movl $1f + HIGH - (\offset & \mask), %eax
    movw %ax, gdt + OTHER_CODE + 2
    shrl $16, %eax
    movb %al, gdt + OTHER_CODE + 4
    movl $0, %eax
    \instruction $OTHER_CODE, $\offset
    land
    ljmpl $CODE, $3f
3:  \after
    .endm

    .macro to_numbers suffix, size, offset, mask
    trial "to_number ljmp\suffix, \offset, \mask"
    trial "to_number lcall\suffix, \offset, \mask, forget \size"
    .endm

    .if BITS != 64
    to_numbers w, w, -0xedd, 0xffff
    to_numbers l, l, 0x123, -1
    to_numbers l, l, 0x10123, -1
    .endif
    .if BITS == 16
    to_numbers , w, -0xedd, 0xffff
    .elseif BITS == 32
    to_numbers , l, 0x123, -1
    .endif

    .irp level, 0, 3
    trial "movl $CELL, %ebp; enterw $0x124, $\level"
    .if BITS != 64
    trial "movl $CELL, %ebp; enterl $0x124, $\level"
    .endif
    .endr

    .if BITS == 16
    at_each_address "movw $DATA, CELL + 2", lssw, ", %cx"
    at_each_address "movw $DATA, CELL + 4", lssl, ", %ecx"
    .endif
