# A move between registers has two opcodes, and the pseudo-prefix {store} asks for the rarer.
# assay: expect.exit = 0
	.include "../expect.inc"

	.data
	.balign	16
first:	.long	1, 2, 3, 4
second:	.long	5, 6, 7, 8
result:	.zero	16

	.text
main:
	.irp	from, xmm1, xmm9
	.irp	to, xmm2, xmm12
	movaps	second, %xmm1
	movaps	first, %\from
	movaps	second, %\to
	{store} movss	%\from, %\to
	movaps	%\to, result
	expect	result, 6 << 32 | 1
	{store} movsd	%\from, %\to
	movaps	%\to, result
	expect	result, 2 << 32 | 1
	expect	result+8, 8 << 32 | 7
	.endr
	.endr
	finish
