# cause: extra bytes
	.globl _start
_start:	mov $text, %esi
	xor %edi, %edi
	mov $60, %eax
	syscall
	.section .rodata	#=> .section .rodata; .byte 9
text:	.ascii "word"	# here
