OUTPUT_FORMAT(binary)
SECTIONS {
  . = 0x100;
  .text : { *(.text) }
  .strings 0x10 : AT(0x810) { *(.rodata.str1.1) }
}
