; The beam's line, for graphics.library and for timer.device, next to which this is assembled.

; Changes only d0, and needs no a6.
VBeamPos:
	move.l	CUSTOM+vposr,d0
	lsr.l	#8,d0
	and.l	#$1ff,d0
	rts
