"""The host's half of the expansion board, which gives another ROM's DOS the host's files, a console and a program.

The board boots from a volume of its own. Its startup-sequence has the ROM's shell run the program, between two calls of
the board's command. Each volume has a handler process, whose packets go to the functions of the built-in DOS.
"""
