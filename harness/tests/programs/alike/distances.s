# Numbers that are computed from labels in code, and so grow with it.
	.macro span from, to
	.long \to - \from
	.endm

	.macro pass
	cld
	.endm
	.macro each statements
	\statements
	.endm

	.globl _start
_start:	mov $2f - 1f, %ecx
	mov $(.Lend - _start + 3) / 4, %edx
	mov $size, %ebx
	each "pass; jmp 4f; 4: mov $4b, %esi"
	movzbl steps+1(%rip), %eax
1:	jmp .Lone
.Lone:	jmp .Ltwo
.Ltwo:	jz 3f
	jmp 2f
3:	nop			# gcc -O0 writes such code, which reads as padding.
	jmp 2f
	nop
2:	xor %edi, %edi
	mov $60, %eax
	syscall
.Lend:
	size = . - _start

	.section .rodata
steps:	.byte .Lone - 1b, .Ltwo - 1b, 2b - 1b
	.word .Lend - _start - 1
	.long .Ltwo - .
	.uleb128 .Lend - _start
	span .Lone, .Lend
