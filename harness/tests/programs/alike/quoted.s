# Names in quotes, as gcc writes them in Intel syntax. They move as the jumps grow.
	.intel_syntax noprefix
	.macro visit
	call "leaf"
	.endm

	.globl "_start"
"_start":
	jmp 1f
1:	visit
	call "two words"
	mov edi, dword ptr "count"[rip]
	mov eax, 60
	syscall
"two words":
	jmp "leaf"
"leaf":	ret
	.ascii "leaf"
	.long "leaf" - "_start"

	.local "count"
	.comm "count", 4, 4
