# cause: mov: immediate
	.globl _start
_start:	mov $(2f - 1f) / 2, %ecx	#=> mov $(2f - 1f) / 2 + 1, %ecx
1:	jmp 2f
2:	xor %edi, %edi
	mov $60, %eax
	syscall
