# cause: andps: displacement
	.globl _start
_start:	movaps .Lfirst(%rip), %xmm0
	andps .Lsecond(%rip), %xmm0	# here
	xor %edi, %edi
	mov $60, %eax
	syscall
	.section .rodata.cst16,"aM",@progbits,16
	.balign 16
.Lfirst:	.long -1, 0, 0, 0
.Lsecond:	.long -1, 0, 0, 0	#=> .long -1, 0, 2, 0
