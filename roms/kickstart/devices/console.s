; console.device, as a library only: it turns key codes into the text of a US keyboard. It has no unit for a window.

CONU_LIBRARY	equ	-1
KEY_SPACE	equ	$40		; from here on, Shift changes nothing
KEY_UP		equ	$4c
KEY_F1		equ	$50
KEY_F10		equ	$59
KEY_HELP	equ	$5f
CSI		equ	$9b
CONTROL_CODES	equ	$1f
LONGEST_KEY	equ	4		; bytes of text

ConsoleResident:
	RESIDENT ConsoleName,NT_DEVICE,RTF_COLDSTART,20,ConsoleInit
ConsoleName:
	dc.b	"console.device",0
	even

ConsoleInit:
	lea	.table(pc),a0
	jmp	BuildLibrary

.table	LIBRARY	ConsoleName,NT_DEVICE,LIB_SIZE,_LVORawKeyConvert
	VECTOR	LIB_OPEN,.open
	VECTOR	DEV_BEGINIO,NoSuchCommand
	VECTOR	DEV_ABORTIO,ReturnZero
	FUNCTION RawKeyConvert
	ENDTABLE

.open	cmp.l	#CONU_LIBRARY,d0
	bne.s	.window
	jmp	CountOpen
.window	moveq	#LIB_OPEN,d1
	bra	Refuse

; In: a0 = events, a1 = buffer, d1 = its size. Out: d0 = the bytes stored, or -1 if they do not fit.
RawKeyConvert:
	PUSH	d2-d3/a2-a3
	move.l	a0,a2
	move.l	a1,a3
	move.l	d1,d2
	moveq	#0,d3
	subq.l	#LONGEST_KEY,sp
.event	move.l	a2,d0
	beq.s	.done
	move.l	a2,a0
	move.l	ie_NextEvent(a2),a2
	move.l	sp,a1
	bsr.s	KeyText
	move.l	sp,a0
.byte	cmp.l	a0,a1
	beq.s	.event
	addq.l	#1,d3
	cmp.l	d2,d3
	bgt.s	.full
	move.b	(a0)+,(a3)+
	bra.s	.byte
.full	moveq	#-1,d3
.done	move.l	d3,d0
	addq.l	#LONGEST_KEY,sp
	POP	d2-d3/a2-a3
	rts

; Append at a1 the text of the event a0, if it has any. Out: a1 moved on.
KeyText:
	cmp.b	#IECLASS_RAWKEY,ie_Class(a0)
	bne.s	.done
	movem.w	ie_Code(a0),d0-d1
	cmp.w	#KEY_HELP,d0
	bhi.s	.done
	lea	.plain(pc),a0
	cmp.w	#KEY_SPACE,d0
	blo.s	.typed
	beq.s	.last
	cmp.w	#KEY_HELP,d0
	beq.s	.function
	cmp.w	#KEY_UP,d0
	blo.s	.last
	cmp.w	#KEY_F10,d0
	bhi.s	.last
	cmp.w	#KEY_F1,d0
	bhs.s	.function
	move.b	#CSI,(a1)+
.last	move.b	0(a0,d0.w),d0
.store	beq.s	.done
	move.b	d0,(a1)+
.done	rts

.function
	move.b	#CSI,(a1)+
	move.b	0(a0,d0.w),(a1)+
	move.b	#"~",(a1)+
	rts

.typed	add.w	d0,a0
	move.b	(a0),d0
	cmp.b	#"a",d0
	blo.s	.symbol
	btst	#IEQUALIFIERB_CONTROL,d1
	beq.s	.letter
	and.b	#CONTROL_CODES,d0
	bra.s	.store
.letter	btst	#IEQUALIFIERB_CAPSLOCK,d1
	bne.s	.shift
.symbol	and.w	#IEQUALIFIER_LSHIFT!IEQUALIFIER_RSHIFT,d1
	beq.s	.chosen
.shift	move.b	.shifted-.plain(a0),d0
.chosen	tst.b	d0
	bra.s	.store

; Sixteen key codes a line.
.plain	dc.b	"`1234567890-=",$5c,0,"0"
	dc.b	"qwertyuiop[]",0,"123"
	dc.b	"asdfghjkl;'",0,0,"456"
	dc.b	0,"zxcvbnm,./",0,".789"
	dc.b	" ",8,9,13,13,27,127,0,0,0,"-",0,"ABCD"
	dc.b	"0123456789()/*+?"
.shifted
	dc.b	"~!@#$%^&*()_+|",0,"0"
	dc.b	"QWERTYUIOP{}",0,"123"
	dc.b	'ASDFGHJKL:"',0,0,"456"
	dc.b	0,"ZXCVBNM<>?",0,".789"
