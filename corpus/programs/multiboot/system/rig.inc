# Runs trials of system instructions in ring 0, in code of BITS bits. The rig itself is in long mode.
#
# Every trial starts from the same state and ends in an interrupt. Its line of output has its number,
# then "word=value" for each word of the snapshot (see `snapshot`) that an empty trial leaves
# otherwise. A trial must leave no address of code behind, since wide encodings move those.
# For that reason, an instruction that is meant to fault, and whose length may vary, has the label 9.

    .equ CODE64, 0x08
    .equ DATA, 0x10
    .equ CODE, 0x18                     # Of BITS bits, as are the next two.
    .equ OTHER_CODE, 0x20
    .equ STACK, 0x28
    .equ FS_DATA, 0x30
    .equ GS_DATA, 0x38
    .equ TASK, 0x40
    .equ OTHER_TASK, 0x50
    .equ LOCAL_TABLE, 0x60
    .equ READ_ONLY, 0x70
    .equ EXECUTE_ONLY, 0x78
    .equ FS_BASE, 0x20
    .equ GS_BASE, 0x48

    .equ HIGH, 0x100000                 # The image appears here too, at its physical address.
    .equ DONE, 0x30
    .equ VECTORS, 0x34
    .equ WORDS, 0x3b

# Zeroed memory, at fixed addresses.
    .equ SPARE, 0x9000                  # A page for the trials.
    .equ PAGE_TABLES, 0xa000
    .equ PAGE_ENTRIES, PAGE_TABLES + 0x3000     # The last table: 8 bytes for each page.
    .equ IDT, 0xe000
    .equ BASELINE, 0xe400
    .equ RIG_STACK, 0xec00
    .equ WINDOW, 0xf000                 # 128 bytes that each snapshot includes.
    .equ TOP, WINDOW + 48               # The trials' stack pointer.
    .equ CELL, WINDOW + 64              # Where their memory operands point.

    .macro trial code
    .pushsection .trials, "a"
    .word 8f, 9f
    .popsection
8:  \code
    int $DONE
9:
    .endm

# One trial of `head ADDRESS tail` for each kind of address. `before` and `after` may use rax, rcx
# and rdx.
    .macro at_each_address before, head, tail, after
    .macro at registers, address
    trial "\before; \registers; \head \address \tail; \after"
    .endm
    .if BITS == 64
    at "movl $CELL-FS_BASE-0x90-12, %r9d; movl $6, %r14d", "%fs:0x90(%r9,%r14,2)"
    at "movl $CELL, %ebp", "(%rbp)"
    at "movl $CELL, %r12d", "(%r12)"
    at "movl $6, %esi", "CELL-12(,%rsi,2)"
    at "movabsq $0x700000000+CELL-8, %rbx", "8(%ebx)"
    at "", "CELL"
    at "", "cell(%rip)"
    .else
    at "movw $CELL-FS_BASE-0x90-6, %bx; movw $6, %si", "%fs:0x90(%bx,%si)"
    at "movw $CELL, %bp", "(%bp)"
    at "movl $CELL-TOP, %ebp; addl %ebp, %esp", "(%esp)"
    at "movl $6, %esi", "CELL-12(,%esi,2)"
    .if BITS == 32
    at "movl $CELL, %ebp", "(%ebp)"
    .endif
    .endif
    .purgem at
    .endm

    .equ SEGMENT_BASES, 1 << 16
    .equ XSAVE, 1 << 18
    .macro set_control register, value
    movl $\value, %eax
    .if BITS == 64
    movq %rax, %\register
    .else
    movl %eax, %\register
    .endif
    .endm

    .macro set_cr4 bits
    set_control cr4, 0x220|\bits
    .endm

    .macro set_msr number, low, high=0
    movl $\number, %ecx
    movl $\low, %eax
    movl $\high, %edx
    wrmsr
    .endm

    .section .multiboot, "a"
    .long 0x1badb002, 0, -0x1badb002

    .bss
    .skip CELL - PAGE_TABLES
cell:
    .skip 1024

    .data
    .balign 8
gdt:
    .quad 0, 0x00209b0000000000, 0x00cf93000000ffff
    .rept 2
    .quad 0x008f9b000000ffff | BITS / 32 % 2 << 54 | BITS / 64 << 53
    .endr
    .quad 0x008f93000000ffff | (BITS + 32) / 64 << 54
    .quad 0x00cf93000000ffff | FS_BASE << 16, 0x00cf93000000ffff | GS_BASE << 16
    .rept 2
    .word 0x67, task_state, 0x8900, 0, 0, 0, 0, 0
    .endr
    .quad 0x0000820000000007, 0
    .quad 0x0053910000001234, 0x00409900000000ff
gdt_pointer:
    .word gdt_pointer - gdt - 1
    .quad gdt
boot_gdt_pointer:
    .word gdt_pointer - gdt - 1
    .long gdt + HIGH
idt_pointer:
    .word VECTORS * 16 - 1
    .quad IDT
no_idt_pointer:                         # With this loaded, any exception is a triple fault.
    .skip 10
task_state:
    .skip 0x24
    .quad RIG_STACK
    .skip 0x68 - 0x2c
next_trial:
    .quad 0x2000

    .text
    .code32
    .globl start
start:
    # The first two megabytes both map the second. Only code is executable, which makes stores fast.
    movl $HIGH + PAGE_TABLES, %edi
    movl %edi, %cr3
    .rept 3
    leal 0x1007(%edi), %eax
    movl %eax, (%edi)
    addl $0x1000, %edi
    .endr
    xorl %ecx, %ecx
1:  movl %ecx, %eax
    shll $12, %eax
    addl $HIGH + 7, %eax
    leal -3(%ecx), %edx
    cmpl $7, %edx
    cmc
    sbbl %edx, %edx
    shll $31, %edx
    .irp alias, 0, 2048
    movl %eax, \alias(%edi,%ecx,8)
    movl %edx, \alias + 4(%edi,%ecx,8)
    .endr
    incl %ecx
    cmpl $32, %ecx
    jb 1b

    movl $0x220, %eax
    movl %eax, %cr4
    movl $0xc0000080, %ecx
    movl $0x901, %eax
    xorl %edx, %edx
    wrmsr
    lgdt boot_gdt_pointer + HIGH
    movl $0x80000033, %eax
    movl %eax, %cr0
    ljmp $CODE64, $long_mode

    .code64
long_mode:
    movl $RIG_STACK, %esp
    lgdt gdt_pointer
    lidt idt_pointer
    movl $IDT, %edi
    movabsq $0x0000ee0100000000 | CODE64 << 16, %rax    # Open to ring 3, on the rig's stack.
    addq $stubs, %rax
1:  movq %rax, (%rdi)
    addq $16, %rax
    addl $16, %edi
    cmpl $IDT + VECTORS * 16, %edi
    jb 1b
    movb $0x11, %al                     # The timer interrupts at 0x20.
    outb %al, $0x20
    .irp word, 0x20, 4, 1
    movb $\word, %al
    outb %al, $0x21
    .endr

    .macro put_port port, value
    movb $\value, %al
    outb %al, $\port
    .endm

begin_trial:
    movq next_trial, %rbx
    cmpq $trials_end, %rbx
    jb 1f
    put_port 0xf4, 0
finished:
    hlt
1:  movl $0x220, %eax
    movq %rax, %cr4
    movl $0x80000033, %edx
    movq %rdx, %cr0
    .irp register, cr2, dr0, dr1, dr2, dr3
    addl $0x1111, %eax
    movq %rax, %\register
    .endr
    xorl %eax, %eax
    movq %rax, %cr8
    lldt %ax
    movb $0x89, gdt + TASK + 5
    movb $0x89, gdt + OTHER_TASK + 5
    movl $TASK, %eax
    ltr %ax
    movl $DATA, %eax
    movl %eax, %ds
    movl %eax, %es
    movl $FS_DATA, %eax
    movl %eax, %fs
    movl $GS_DATA, %eax
    movl %eax, %gs
    movl $0xc0000102, %ecx              # The base that swapgs brings in.
    movl $0x5150, %eax
    xorl %edx, %edx
    wrmsr
    fninit

    put_port 0x21, 0xff
    put_port 0x20, 0x20
    put_port 0x43, 0x56
    put_port 0x81, 0x1a
    put_port 0x82, 0x2b
    put_port 0x83, 0x3c
    movl $0x3fc, %edx
    movl $0x4d000003, %eax
    outl %eax, %dx

    movl $WINDOW, %edi
    movabsq $0x0807060504030201, %rax
    movabsq $0x0808080808080808, %rdx
1:  stosq
    addq %rdx, %rax
    cmpl $WINDOW + 128, %edi
    jb 1b

    pushq $STACK
    pushq $TOP
    pushq $0x82
    pushq $CODE
    movzwl (%rbx), %eax
    pushq %rax
    .set seed, 0x9182736455463720
    .irp register, rax, rcx, rdx, rbx, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
    .set seed, seed + 0x0301050107010901
    .if BITS == 64
    movabsq $seed, %\register
    .else
    movabsq $seed & 0xffffffff, %\register
    .endif
    .endr
    iretq

# GNU as 2.40 would pad with the nops of the mode that the file ends in.
    .balign 16, 0xcc
stubs:
    .set vector, 0
    .rept VECTORS
    .balign 16, 0xcc
    .if vector != 8 && vector != 17 && (vector < 10 || vector > 14)
    pushq $0
    .endif
    pushq $vector
    jmp snapshot
    .set vector, vector + 1
    .endr

# The words, in hex:
#   00-0f the window     10 the DMA page ports   11 the serial port's upper four   12 timer 1's mode
#   13-15 the bases of fs and gs, and swapgs's   16-1b ldtr, tr, ds, es, fs, gs
#   1c-24 cr0, cr2, cr3, cr4, cr8, dr0 to dr3    25-33 rax to r15 without rsp
#   34 vector   35 error code   36 rip, from the trial's end or its label 9
#   37 cs   38 rflags   39 rsp   3a ss
snapshot:
    .irp register, r15, r14, r13, r12, r11, r10, r9, r8, rdi, rsi, rbp, rbx, rdx, rcx, rax
    pushq %\register
    .endr
    .irp register, dr3, dr2, dr1, dr0, cr8, cr4, cr3, cr2, cr0, gs, fs, es, ds
    movq %\register, %rax
    pushq %rax
    .endr
    str %eax
    pushq %rax
    sldt %eax
    pushq %rax
    .irp msr, 0xc0000102, 0xc0000101, 0xc0000100
    movl $\msr, %ecx
    rdmsr
    shlq $32, %rdx
    orq %rdx, %rax
    pushq %rax
    .endr
    put_port 0x43, 0xe4
    inb $0x41, %al
    andl $0x3f, %eax
    pushq %rax
    movl $0x3fc, %edx
    inl %dx, %eax
    pushq %rax
    xorl %eax, %eax
    .irp port, 0x83, 0x82, 0x81
    shll $8, %eax
    inb $\port, %al
    .endr
    pushq %rax
    movl $16, %ecx
1:  pushq WINDOW - 8(,%rcx,8)
    loop 1b

    andb $~1, 0x38 * 8 + 2(%rsp)        # Hardware sets the resume flag at a fault, and QEMU does not.
    movq next_trial, %rbx
    movzwl 2(%rbx), %eax
    subq %rax, 0x36 * 8(%rsp)
    addq $4, next_trial
    subl $0x2000, %ebx
    jnz 1f
    cld
    movq %rsp, %rsi
    movl $BASELINE, %edi
    movl $WORDS, %ecx
    rep movsq

1:  movl $0x3f8, %edx
    shrl $2, %ebx
    movb $':', %sil
    call print
    xorl %ebp, %ebp
1:  popq %rdi
    cmpq BASELINE(,%rbp,8), %rdi
    je 2f
    movl %ebp, %ebx
    movb $'=', %sil
    call print
    movq %rdi, %rbx
    movb $' ', %sil
    call print
2:  incl %ebp
    cmpl $WORDS, %ebp
    jb 1b
    movb $'\n', %al
    outb %al, %dx
    cld
    jmp begin_trial

# rbx in hex, then the character in sil.
print:
    movq %rbx, %rcx
    orq $1, %rcx
    bsrq %rcx, %rcx
    andl $~3, %ecx
1:  movq %rbx, %rax
    shrq %cl, %rax
    andl $15, %eax
    movb digits(%rax), %al
    outb %al, %dx
    subl $4, %ecx
    jns 1b
    movb %sil, %al
    outb %al, %dx
    ret
digits:
    .ascii "0123456789abcdef"

    .if BITS == 16
    .code16
    .elseif BITS == 32
    .code32
    .endif
    trial ""
