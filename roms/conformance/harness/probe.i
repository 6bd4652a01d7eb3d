; Declaring a probe and what it must measure.
;
;	PROBE	name,evidence[,needs]
;	...code that logs words through a5...
;	WORDS	...
;
; The code runs in supervisor mode from chip RAM with a3 = CIA-A, a4 = CIA-B, a6 = the custom chips,
; and the machine as Reset leaves it. d0-d3, a0 and a1 are its own; the macros use the other registers.
; The first expectation ends the code.

; Evidence for the expected values.
HARDWARE	equ	1<<0		; measured on a real machine; CITE says where that is published
MANUAL		equ	1<<1		; Commodore's Hardware Reference Manual or Motorola's 68000 manual
WINUAE		equ	1<<2		; the probe passes on WinUAE 6.1
VAMIGA		equ	1<<3		; the probe passes on vAmiga 4.5
FSUAE		equ	1<<4		; the probe passes on FS-UAE 3.1.66
CHANGELOG	equ	1<<5		; WinUAE's changelog reports it of the chips; CITE names the version

; What a probe needs. Without NTSC it needs a PAL machine.
NTSC		equ	1<<0
PAL		equ	1<<1
SLOW		equ	1<<2		; RAM at $C00000
HOST		equ	1<<3		; someone to look at the screen or to work the controls
POWER_UP	equ	1<<4		; a machine that has run nothing else

	rsreset
pr_Next		rs.l	1		; zero in the record that ends the list
pr_Unit		rs.l	1		; two strings: the chip, and the part of it
pr_Code		rs.l	1
pr_Expected	rs.l	1
pr_Citation	rs.l	1		; a string, or zero
pr_Evidence	rs.w	1
pr_Needs	rs.w	1
pr_Name		rs.b	0

; An expectation is its kind and two words. Those about the picture go on with a count and that many colours.
EXPECT_END	equ	0
EXPECT_WORD	equ	1		; lowest, highest
EXPECT_NUMBER	equ	2		; the same, shown in decimal
EXPECT_BITS	equ	3		; the same, shown in binary
EXPECT_BEAM	equ	4		; the same, shown as a beam position
EXPECT_LORES	equ	5		; line, X; the colours are digits and letters that name palette entries
EXPECT_HIRES	equ	6		; the same, with two pixels for each X
EXPECT_RGB	equ	7		; line, X; the colours are words

probes		set	0
inCode		set	0
needs		set	0
citation	set	0

; UNIT chip,part: the heading of the probes that follow.
UNIT	macro
	CLOSE_PROBE
unit	set	*
	dc.b	"\1",0,"\2",0
	even
	endm

; CITE <text>: where the next probe's evidence is published.
CITE	macro
	CLOSE_PROBE
citation set	*
	dc.b	"\1",0
	even
	endm

PROBE	macro
	CLOSE_PROBE
needs	set	PAL
	ifnc	"\3",""
needs	set	\3
	ifeq	needs&NTSC
needs	set	needs|PAL
	endc
	endc
Probe\<probes>:
probes	set	probes+1
	dc.l	Probe\<probes>,unit,\1,Expected\<probes>,citation
citation set	0
	dc.w	\2,Needs\<probes>
	dc.b	"\1",0
	even
inCode	set	1
\1:
	endm

CLOSE_PROBE macro
	ifne	inCode
	fail	"a probe expects nothing"
	endc
	ifne	needs
	dc.w	EXPECT_END
Needs\<probes> equ needs
needs	set	0
	endc
	endm

END_OF_PROBES macro
	CLOSE_PROBE
Probe\<probes>:
	dc.l	0
	endm

EXPECT	macro
	ifne	inCode
	rts
inCode	set	0
Expected\<probes>:
	endc
	dc.w	\1,\2,\3
	endm

; EXACTLY kind,value...: one logged word for each value.
EXACTLY	macro
	EXPECT	\1,\2,\2
	ifnc	"\3",""
	EXACTLY	\1,\3,\4,\5,\6,\7,\8,\9
	endc
	endm

WORDS	macro
	EXACTLY	EXPECT_WORD,\1,\2,\3,\4,\5,\6,\7,\8
	endm

NUMBERS	macro
	EXACTLY	EXPECT_NUMBER,\1,\2,\3,\4,\5,\6,\7,\8
	endm

BITS	macro
	EXACTLY	EXPECT_BITS,\1,\2,\3,\4,\5,\6,\7,\8
	endm

; BEAMS value...: readings of VHPOSR.
BEAMS	macro
	EXACTLY	EXPECT_BEAM,\1,\2,\3,\4,\5,\6,\7,\8
	endm

; BETWEEN lowest,highest
BETWEEN	macro
	EXPECT	EXPECT_NUMBER,\1,\2
	endm

; ABOUT value,tolerance
ABOUT	macro
	BETWEEN	(\1)-(\2),(\1)+(\2)
	endm

; SLOT line,H[,last H]: VHPOSR as read in that slot, for H up to $DD.
SLOT	macro
latest	set	\2
	ifnc	"\3",""
latest	set	\3
	endc
	EXPECT	EXPECT_BEAM,(((\1)&$ff)<<8)+(\2)+VHPOSR_LEAD,(((\1)&$ff)<<8)+latest+VHPOSR_LEAD
	endm

; PIXELS line,X,"0011": the palette entries (0-9, a-v) of the lores pixels from X on.
PIXELS	macro
	PIXEL_ROW EXPECT_LORES,\1,\2,\3
	endm

HIRES_PIXELS macro
	PIXEL_ROW EXPECT_HIRES,\1,\2,\3
	endm

PIXEL_ROW macro
	EXPECT	\1,\2,\3
	dc.w	.end\@-.row\@
.row\@:	dc.b	\4
.end\@	equ	*
	even
	endm

; RGB line,X,<$rgb,...>: lores pixels by their colours.
RGB	macro
	EXPECT	EXPECT_RGB,\1,\2
	dc.w	(.end\@-.row\@)/2
.row\@:	dc.w	\3
.end\@:
	endm

; ASK words: have the host do something, such as `keyboard press a`, and wait until it has.
ASK	macro
needs	set	needs|HOST
	bsr.s	.past\@
	dc.b	"\1",0
	even
.past\@:
	move.l	(sp)+,d7
	jsr	AskHost
	endm

; SHOW: let a whole field be drawn, then have the host look at it.
SHOW	macro
	FRAMES	2
	ASK	look
	endm
