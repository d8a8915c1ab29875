# assay: target = "linux32"
# assay: expect.exit = 0
	.include "unordered.inc"
	mov	$4, %eax
	mov	$1, %ebx
	mov	$flags, %ecx
	mov	$done + 1, %edx
	int	$0x80
	mov	$1, %eax
	xor	%ebx, %ebx
	int	$0x80
