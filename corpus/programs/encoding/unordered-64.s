# assay: expect.exit = 0
	.include "unordered.inc"
	mov	$1, %eax
	mov	$1, %edi
	mov	$flags, %esi
	mov	$done + 1, %edx
	syscall
	mov	$60, %eax
	xor	%edi, %edi
	syscall
