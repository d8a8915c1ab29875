# cause: data: .long
	.globl _start
_start:	jmp next
next:	xor %edi, %edi
	mov $60, %eax
	syscall
	.data
size:	.long next - _start	#=> .long 2
