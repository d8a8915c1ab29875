# On registers, where the opcode means nothing without its prefix.

    .irp name, adcx, adox
    trial "\name %ecx, %ebx"
    .if BITS == 64
    trial "\name %rcx, %rbx"
    .endif
    .endr
