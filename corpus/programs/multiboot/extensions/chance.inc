# The PC's random numbers are the same in every run, so they can be shown.

    .irp name, rdrand, rdseed
    .irp register, dx, esi
    trial "\name %\register"
    .endr
    .if BITS == 64
    .irp register, rbx, r9w, r10d, r13
    trial "\name %\register"
    .endr
    .endif
    .endr
