# AMD's extensions: SVM on the host's side, clzero and monitorx.

    .equ KERNEL_GS_BASE, 0xc0000102
    .equ BLOCK, HIGH + SPARE

# `macro` gets each spelling of the address register, and bits above those that it uses.
    .macro each_register macro
    .if BITS == 64
    \macro "", 0
    \macro %rax, 0
    \macro %eax, 0x700000000000
    .else
    \macro "", 0
    \macro %eax, 0
    \macro %ax, 0
    .endif
    .endm

    .macro aim address
    .if BITS == 64
    movabsq $\address, %rax
    .else
    movl $\address, %eax
    .endif
    .endm

# In ax, the second address is the first.
    .macro clearing register, stray
    trial "aim CELL+5+\stray; clzero \register"
    trial "aim 0x10000+CELL+\stray; clzero \register"
    .endm
    each_register clearing

    trial "xorl %ecx, %ecx; movl $CELL, %eax; monitorx; incb CELL; xorl %eax, %eax; mwaitx"
    trial "movl $CELL, %eax; monitorx"
    trial "mwaitx"

# SVM is off until the next line, and on after it.
    .irp instruction, vmrun, vmmcall, vmload, vmsave, stgi, clgi, invlpga, skinit, "skinit %eax"
    trial "\instruction"
    .endr
    trial "set_msr 0xc0000080, 0x1d01; vmmcall"
    trial "vmfunc"

    .macro show offset, place
    movl SPARE + \offset, %eax
    movl %eax, WINDOW + \place
    movl $0, SPARE + \offset
    .endm

# ax names a block in the first 64 KB, which only these instructions reach.
    .macro blocks register, stray
    trial "xorl %ecx, %ecx; aim BLOCK+\stray; vmsave \register; show 0x440, 0; show 0x444, 4; show 0x458, 8; show 0x620, 12"
    trial "aim BLOCK; vmsave \register; vmsave %eax; movl $0x77, SPARE+0x620; movl $0x66, SPARE+0x448; set_msr KERNEL_GS_BASE, 1; aim BLOCK+\stray; vmload \register"
    trial "aim BLOCK+8; vmrun \register"
    trial "forget \register"
    .endm

# The spare page is written, and then mapped to another frame, which shows once the TLB forgets it.
    .macro forget register
    movl $0x55, SPARE
    xorb $1, PAGE_ENTRIES + SPARE / 4096 * 8 + 2
    movl $SPARE, %eax
    xorl %ecx, %ecx
    .ifb \register
    invlpga
    .else
    invlpga \register, %ecx
    .endif
    movl SPARE, %edx
    xorb $1, PAGE_ENTRIES + SPARE / 4096 * 8 + 2
    invlpg SPARE
    .endm

    each_register blocks
    trial "aim BLOCK+8; vmload"

# A tick is held back from clgi to stgi.
    .macro await_tick
    put_port 0x43, 0x14
    outb %al, $0x40
    put_port 0x21, 0xfe
    put_port 0x20, 0x0a
1:  inb $0x20, %al
    andl $1, %eax
    jz 1b
    .endm
    trial "clgi; sti; await_tick; notl %ebp; stgi"
