# VMX in root operation. Each trial leaves the instruction's flags in the window's first byte.

    .equ VMX, 1 << 13
    .equ VMXON_REGION, HIGH
    .equ VMCS, HIGH + SPARE
    .equ LEGACY_TABLE, RIG_STACK + 0x100
    .equ GUEST_RSP, 0x681c
    .equ ERROR, 0x4400

    .pushsection .data
    .balign 8
vmxon_pointer:
    .quad VMXON_REGION
vmcs_pointer:
    .quad VMCS
    .popsection

# The return address goes where the snapshot does not look.
    .macro aside routine
    movl $RIG_STACK - 0x400, %esp
    call \routine
    movl $TOP, %esp
    .endm

# Compatibility mode has no VMX, so narrower code leaves long mode. Paging is off for a moment, in a
# segment whose addresses are physical ones.
    .macro switch_mode efer, table
    .if BITS != 64
    movb $HIGH >> 16, gdt + OTHER_CODE + 4
    ljmp $OTHER_CODE, $1f
1:  set_control cr0, 0x33
    set_msr 0xc0000080, \efer
    set_control cr3, HIGH+\table
    set_control cr0, 0x80000033
    ljmp $CODE, $1f
1:
    .endif
    .endm

prepare:
    set_cr4 VMX
    movl $0x3a, %ecx                    # Allow VMX, unless the firmware has decided.
    rdmsr
    testb $1, %al
    jnz 1f
    set_msr 0x3a, 5
1:  movl $0x480, %ecx
    rdmsr
    movl %eax, VMXON_REGION - HIGH
    movl %eax, VMCS - HIGH
    lidt no_idt_pointer
    movl $HIGH + PAGE_TABLES + 0x2001, LEGACY_TABLE
    switch_mode 0x801, LEGACY_TABLE
    xorl %eax, %eax
    cltd
    ret

begin:
    call prepare
    vmxon vmxon_pointer
    vmclear vmcs_pointer
    vmptrld vmcs_pointer
    ret

finish:
    vmxoff
    switch_mode 0x901, PAGE_TABLES
    lidt idt_pointer
    ret

    .macro note_flags
    lahf
    movb %ah, WINDOW
    .endm

    .macro point_at address
    movl $\address, CELL
    movl $0, CELL + 4
    .endm

    .if BITS == 64
    .macro with_registers macro
    \macro r11d, r11, r13
    .endm
    .macro read_field field
    movl $\field, %eax
    movl $-1, %ecx
    vmread %rax, WINDOW + 8
    .endm
    .else
    .macro with_registers macro
    \macro ecx, ecx, edi
    .endm
    .macro read_field field
    movl $\field, %eax
    vmread %eax, WINDOW + 8
    .endm
    .endif

    .macro end
    note_flags
    aside finish
    .endm
    .macro end_with_pointer
    note_flags
    vmptrst WINDOW + 8
    aside finish
    .endm
    .macro end_with_field field
    note_flags
    read_field \field
    aside finish
    .endm

    at_each_address "aside prepare; point_at VMXON_REGION", vmxon, "", end_with_pointer
    at_each_address "aside begin; vmclear vmcs_pointer; point_at VMCS", vmptrld, "", end_with_pointer
    at_each_address "aside begin; point_at VMCS", vmclear, "", end_with_pointer
    at_each_address "aside begin", vmptrst, "", end

    .macro operands low, name, value
    at_each_address "aside begin; movl $GUEST_RSP, %\low", vmwrite, ", %\name", "end_with_field GUEST_RSP"
    at_each_address "aside begin; movl $GUEST_RSP, %\low; vmwrite WINDOW+16, %\name", "vmread %\name,", "", end
    trial "aside begin; movl $GUEST_RSP, %\low; vmwrite %\value, %\name; end_with_field GUEST_RSP"
    trial "aside begin; movl $GUEST_RSP, %\low; vmwrite WINDOW+16, %\name; vmread %\name, %\value; end"
    at_each_address "aside begin; movl $1, %\low; point_at 0x501e", invept, ", %\name", end
    at_each_address "aside begin; movl $1, %\low; point_at 7; movl $9, %eax", invvpid, ", %\name", end

    # Fields of 16, 32 and 64 bits, and an upper half.
    .irp field, 0x800, 0x4800, 0x2800, 0x2801
    trial "aside begin; movl $\field, %\low; vmwrite %\value, %\name; end_with_field \field&~1"
    .endr
    failure "movl $0x1000, %\low; vmread %\name, %\value"
    failure "movl $0x801, %\low; vmwrite %\value, %\name"
    .irp instruction, invept, invvpid
    failure "movl $4, %\low; \instruction CELL, %\name"
    failure "movl $1, %\low; \instruction CELL, %\name"
    failure "movl $1, %\low; point_at 0; \instruction CELL, %\name"
    .endr
    trial "aside begin; movl $1, %\low; point_at 0x10501e; invept CELL, %\name; end"
    .endm

    .macro failure code
    trial "aside begin; \code; end_with_field ERROR"
    .endm

    with_registers operands

    .irp instruction, vmptrld, vmclear
    failure "\instruction CELL"
    failure "\instruction vmxon_pointer"
    .endr
    failure "point_at HIGH+WINDOW; vmptrld CELL"
    failure "vmxon vmxon_pointer"
    failure vmresume
    .irp instruction, vmlaunch, vmresume, vmcall
    trial "aside begin; vmclear vmcs_pointer; \instruction; end"
    .endr
    trial "aside begin; stc; vmxoff; note_flags; vmxon vmxon_pointer; aside finish"

# Outside VMX operation.
    .irp instruction, "vmxon vmxon_pointer", vmxoff, vmcall, vmfunc
    trial "9: \instruction"
    .endr
