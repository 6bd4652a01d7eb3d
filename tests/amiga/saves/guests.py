"""Guests that save things."""

from amiga.media.filesystem import Volume, make_boot_disk
from amiga.media.identify import open_disk

# Runs its argument line as a command.
SHELL = "\tclr.b\t-1(a0,d0.w)\n\tmove.l\ta0,d1\n\tmoveq\t#0,d2\n\tmoveq\t#0,d3\n\tDOS\tExecute\n\tmoveq\t#0,d0\n\trts\n"

# Writes $1000 words of $AAAA over the start of the track under DF0's head.
SCRIBBLER = """
	move.b	#$ff,$bfd100
	move.b	#$ff,$bfd300
	move.b	#$7f,$bfd100
	move.b	#$77,$bfd100
	lea	$1000,a0
	move.l	a0,$20(a6)
	move.w	#$fff,d0
.fill	move.w	#$aaaa,(a0)+
	dbf	d0,.fill
	move.w	#$8210,$96(a6)
	move.w	#$d000,$24(a6)
	move.w	#$d000,$24(a6)
"""


def write_game(path, *commands):
    """A disk that runs these commands, and has a file "save" that says "old"."""
    path.write_bytes(make_boot_disk({"save": b"old\n"}, "\n".join(commands)))
    return path


def save_on(path):
    volume = Volume(open_disk(path).sectors())
    return volume.read(dict(volume.walk())["save"])
