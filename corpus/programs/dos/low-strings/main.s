	.code16
	.equ	LOADED, 0x800	# How far above their addresses the strings lie.

	.section	.rodata.str1.1, "aMS", @progbits, 1
	.string	"first"
.Lsecond:	.string	"0123456789abcdef"

	.text
	movzbw	tiny, %bx
	movb	LOADED(%bx), %al
	movw	small, %bx
	addb	LOADED(%bx), %al
	subb	$'1' + '2', %al
	movb	$0x4c, %ah
	int	$0x21

tiny:	.byte	.Lsecond + 1
small:	.short	.Lsecond + 2
