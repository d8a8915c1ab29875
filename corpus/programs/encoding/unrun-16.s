# Instructions that this target cannot run and that the generator does not spell, for the structure
# layer alone.
# assay: target = "dos"
# assay: expect.exit = 0
	.include	"skip.inc"
	.code16
	.globl	_start
_start:
	.irp	name, rdfsbase, rdgsbase, wrfsbase, wrgsbase
	skip	\name %ecx
	.endr
	mov	$0x4c00, %ax
	int	$0x21
