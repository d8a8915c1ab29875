# Only a quiet NaN tells an unordered comparison from its twin, which calls it invalid. Each trial
# leaves a digit in `flags`: 1 if the invalid-operation flag is set, or else 0.

	.data
nan:	.long	0x7fc00000, 0x7ff80000
status:	.long	0
flags:	.fill	17, 1, '0'
	.byte	10

	.set	done, 0
	.macro	note
	andb	$1, %al
	addb	%al, flags + done
	.set	done, done + 1
	.endm

	.macro	on_x87 instruction:vararg
	fninit
	flds	nan
	fld1
	\instruction
	fnstsw	%ax
	note
	.endm

	.text
	.globl	_start
_start:
	.irp	name, fucomi, fucomip, fcomi, fcomip
	on_x87	\name
	on_x87	\name %st(1)
	on_x87	\name %st(1), %st
	.endr

	movsd	nan, %xmm1
	.irp	name, ucomiss, ucomisd, comiss, comisd
	movl	$0x1f80, status
	ldmxcsr	status
	\name	%xmm1, %xmm0
	stmxcsr	status
	movb	status, %al
	note
	.endr

# Unlike most instructions, fnop does not mind an empty stack.
	fninit
	stc
	fnop
	fnstsw	%ax
	note
