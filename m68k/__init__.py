"""The Motorola 68000: processor, assembler and disassembler."""
