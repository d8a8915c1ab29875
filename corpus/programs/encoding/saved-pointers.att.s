# With REX.W, a saved x87 state has all 64 bits of the last instruction's address. Some processors
# save and restore that only while an exception is pending, so one is.
# assay: expect.exit = 0
	.include "../expect.inc"

	.equ	POINTER, 0x7f5544332211

	.data
	.balign	64
given:	.word	0x37e, 0x8081, 0, 0
	.quad	POINTER, 0
	.long	0x1f80
	.org	given + 512
	.quad	1
	.org	given + 576
saved:	.zero	576

	.text
	.macro	round_trip restore, save
	movq	$0, saved + 8
	mov	$1, %eax
	xor	%edx, %edx
	\restore given
	\save	saved
	fninit
	expect	saved + 8, POINTER
	.endm

main:
	round_trip fxrstor64, fxsave64
	round_trip xrstor64, xsave64
	round_trip fxrstor64, xsaveopt64
	round_trip fxrstor64, xsavec64
	finish
