"""Other programs' debuggers as front ends: `dap` serves editors, and `gdb` serves GDB and those who speak like it."""
