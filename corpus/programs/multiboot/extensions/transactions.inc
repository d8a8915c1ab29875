# TSX, and serialize. Each transaction holds a `cpuid`, which aborts it on any processor. Why it
# aborted is not shown.

    trial "xbegin 1f; notl %ebp; cpuid; ud2; 1: notl %edi; movl $0, %eax"
    trial "jmp 2f; 1: notl %edi; jmp 3f; 2: xbegin 1b; cpuid; ud2; 3: movl $0, %eax"
    trial "stc; xtest"
    trial "xabort $5"
    trial "xend"
    trial "xorl %ecx, %ecx; serialize"
