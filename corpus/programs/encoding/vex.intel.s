# The three operands of VEX, its length bit and its width bit.
# assay: expect.exit = 0
	.include "../expect.inc"
	.intel_syntax noprefix

	.data
	.balign	32
tens:	.long	10, 20, 30, 40, 50, 60, 70, 80
ones:	.long	1, 2, 3, 4, 5, 6, 7, 8
lanes:	.zero	32

	.text
main:	vmovdqa	ymm1, [tens]
	vmovdqa	ymm10, [ones]
	vpsubd	ymm12, ymm1, ymm10
	vmovdqa	[lanes], ymm12
	expect	[lanes], 18 << 32 | 9
	expect	[lanes+24], 72 << 32 | 63
	vpsubd	xmm12, xmm10, xmm1
	vmovdqa	[lanes], ymm12
	expect	[lanes], 0xffffffeefffffff7
	expect	[lanes+24], 0
	vpsrlq	ymm6, ymm10, 32
	vpermq	ymm6, ymm6, 0x1b
	vmovq	rax, xmm6
	expect	rax, 8
	vpsllvd	xmm2, xmm1, xmm10
	vmovq	rax, xmm2
	expect	rax, 80 << 32 | 20
	vpxor	ymm2, ymm2, ymm2
	xor	eax, eax
	vptest	ymm10, ymm10
	setz	al
	expect	rax, 0
	mov	ecx, 36
	mov	r9d, 3
	shlx	rax, r9, rcx
	expect	rax, 3 << 36
	shlx	eax, r9d, ecx
	expect	rax, 3 << 4
	finish
