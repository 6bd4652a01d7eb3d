; Preferences. The colours, the pointer and the time of a double click take effect; the rest is only kept.
; In: a0 = a buffer, d0 = its size.

POINTER_HEIGHT	equ	POINTERSIZE/2-2

GetDefPrefs:
	lea	DefaultPrefs(pc),a1
	bra.s	CopyPrefs

GetPrefs:
	lea	int_Prefs(a6),a1
; Copy from a1 to a0 as much of d0 bytes as preferences have. Out: d0 = a0.
CopyPrefs:
	move.l	a0,-(sp)
	exg	a0,a1
	ext.l	d0
	cmp.l	#pf_SIZEOF,d0
	bls.s	.copy
	move.l	#pf_SIZEOF,d0
.copy	jsr	CopyMem
	move.l	(sp)+,d0
	rts

; Also in: d1.w = whether to tell the windows.
SetPrefs:
	LOCKED
	move.w	d1,d2
	move.l	a0,a1
	move.l	a0,a2
	lea	int_Prefs(a6),a0
	bsr	CopyPrefs
	lea	int_Workbench(a6),a4
	bsr	UsePreferredColours
	bsr	FreeDefaultPointer
	bsr	ShowPointer
	tst.w	d2
	beq.s	.done
	move.l	#NEWPREFS,d0
	bsr	NotifyAll
.done	move.l	a2,d0
	rts

UsePreferredColours:
	lea	sc_ViewPort(a4),a0
	move.l	vp_ColorMap(a0),a1
	move.l	cm_ColorTable(a1),a1
	movem.l	int_Prefs+pf_color0(a6),d0-d1
	movem.l	d0-d1,(a1)
	move.l	int_Prefs+pf_color17(a6),17*2(a1)
	move.w	int_Prefs+pf_color19(a6),19*2(a1)
	GRAF	ScrollVPort
	rts

DefaultPrefs:
	dc.b	FONT_HEIGHT,0
	dc.w	5			; 9,600 baud
	dc.l	0,REPEAT_PERIOD,0,REPEAT_THRESHOLD,1,500000
	dc.w	0,0			; an arrow
	dc.w	$0000,$c000,$4000,$a000,$6000,$9000,$7000,$8800,$7800,$8400,$7c00,$8200,$7e00,$8100,$7800,$8700
	dc.w	$4c00,$b200,$0c00,$d200,$0000,$0c00
	dcb.b	pf_XOffset-(*-DefaultPrefs),0
	dc.b	-1,-1
	dc.w	$d22,$000,$fca,1
	dc.w	$05a,$fff,$002,$f80
	dc.b	0,0
	dc.w	VIEW_LEFT,VIEW_TOP,1
	dcb.b	pf_SIZEOF-(*-DefaultPrefs),0
