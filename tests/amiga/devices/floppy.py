"""Pieces of a trackloader."""

import random

ADF = random.Random(1).randbytes(901120)
READ, WRITE = 0x8000, 0xC000


def drive_lines(*values):
    return "".join(f"\tmove.b\t#{value},ciaprb(a4)\n" for value in values)


def steps(count, lines):
    return (drive_lines(lines & ~1, lines) + "\tlines\t2\n") * count


def select(unit, motor):
    lines = 0x7F if motor else 0xFF
    setup = "\tpoke\t$8100,adkcon\n" + drive_lines(0xFF) + "\tmove.b\t#$ff,ciaddrb(a4)\n"
    return setup + drive_lines(lines, lines & ~(8 << unit))


def motor_on(track, unit=0):
    inward = 0x7D & ~(8 << unit) & ~(track % 2 * 4)
    return select(unit, True) + drive_lines(inward) + steps(track // 2, inward)


def transfer(dsklen, wordsync=False):
    return f"""
	move.l	#BUFFER,dskpt(a6)
	poke	$8210,dmacon
	poke	$4489,dsksync
	poke	$0400,adkcon
	poke	{0x8500 if wordsync else 0x8100},adkcon
	poke	{dsklen},dsklen
	poke	{dsklen},dsklen
	await	2
	poke	$4000,dsklen
"""
