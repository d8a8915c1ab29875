# Instructions that leave registers and memory alone. Each must take exactly its own bytes, or it
# swallows the trial's end.

    .irp hint, prefetchnta, prefetcht0, prefetcht1, prefetcht2, cldemote, nopw, nopl
    at_each_address "", \hint
    .endr
    trial fwait
