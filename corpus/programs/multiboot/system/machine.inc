# Control, debug and model-specific registers, and what else controls the processor.

    .macro registers low, other
    .irp special, cr0, cr2, cr3, cr4, dr0, dr1, dr2, dr3, dr6, dr7
    trial "mov %\special, %\low"
    .endr
    .irp special, cr2, dr0, dr1, dr2, dr3
    trial "mov %\other, %\special"
    .endr
    trial "mov %cr0, %\other; xor $0x10008, %\other; mov %\other, %cr0"
    trial "mov %cr3, %\other; xor $0x8, %\other; mov %\other, %cr3; mov %cr3, %\low; xor $8, %\other; mov %\other, %cr3"
    trial "mov %cr4, %\other; xor $0x404, %\other; mov %\other, %cr4"
    .endm

    .if BITS == 64
    registers rcx, rdx
    registers r9, r10
    trial "movl $9, %r11d; movq %r11, %cr8; movq %cr8, %r13"
    trial "swapgs"
    .irp instruction, rdfsbase, rdgsbase, wrfsbase, wrgsbase
    .irp register, r10d, r11
    trial "set_cr4 SEGMENT_BASES; shrq $20, %r11; \instruction %\register"
    .endr
    .endr
    .irp base, fs, gs
    trial "set_cr4 SEGMENT_BASES; shrq $20, %r11; wr\base\()base %r11; rd\base\()base %r13; rd\base\()base %r14d"
    .endr
    .else
    registers ecx, edx
    .endif

    trial "smsw %ax; orb $8, %al; lmsw %ax; clts"
    trial "movl $0xc0000102, %ecx; rdmsr"
    trial "movl $0xc0000102, %ecx; movl $0x1234, %edx; wrmsr"
    trial "xorl %eax, %eax; cpuid; movl $0, %eax"

# Of a clock, only that it goes forward.
    .irp instruction, rdtsc, rdtscp
    trial "movl $0xc0000102, %ecx; \instruction; movl %eax, %esi; \instruction; cmpl %eax, %esi; sbbl %eax, %eax; shrl $8, %edx; xorl %esi, %esi"
    .endr

    trial "set_cr4 XSAVE; xorl %ecx, %ecx; movl $3, %eax; xorl %edx, %edx; xsetbv; decl %edx; movl %edx, %eax; xgetbv"
    trial "set_cr4 XSAVE; xorl %ecx, %ecx; movl $1, %eax; xorl %edx, %edx; xsetbv; decl %edx; movl %edx, %eax; xgetbv"

# Protection keys: off, on, and denying writes to the window.
    .equ KEYS, 1 << 22
    .macro set_rights rights
    movl $\rights, %eax
    xorl %ecx, %ecx
    xorl %edx, %edx
    wrpkru
    .endm
    trial "xorl %ecx, %ecx; 9: rdpkru"
    trial "set_cr4 KEYS; set_rights 0x12345670; movl $-1, %eax; movl %eax, %edx; rdpkru"
    trial "set_cr4 KEYS; set_control cr0, 0x80010033; orb $8, PAGE_ENTRIES+WINDOW/4096*8+7; invlpg CELL; set_rights 8; 9: movb $0, CELL"

# Only 64-bit code has these.
    .if BITS != 64
    .irp instruction, rdfsbase, rdgsbase, wrfsbase, wrgsbase
    trial "set_cr4 SEGMENT_BASES; \instruction %edx"
    .endr
    .endif

    trial "stac"
    trial "stac; clac"
    trial "sti"
    trial "sti; cli"
    trial "invd"
    trial "wbinvd"
    trial "wbnoinvd"
    trial "movb $0x14, %al; outb %al, $0x43; outb %al, $0x40; movb $0xfe, %al; outb %al, $0x21; sti; hlt"

# The window's page is read, and then mapped to another frame, which shows once the TLB forgets it.
    .macro move_window
    xorb $1, PAGE_ENTRIES + WINDOW / 4096 * 8 + 2
    .endm
    at_each_address "movl CELL, %eax; move_window", invlpg, "", "movl CELL, %ecx; move_window; invlpg CELL"

# Any address in the page will do, so these lie at its ends, where a small error shows.
    .irp address, "%fs:WINDOW-FS_BASE", "%fs:WINDOW+0xfff-FS_BASE", "WINDOW-0x4000(%ebx,%esi,2)"
    trial "xorl %ebx, %ebx; movl $0x2000, %esi; movl CELL, %eax; move_window; invlpg \address; movl CELL, %ecx; move_window; invlpg CELL"
    .endr
