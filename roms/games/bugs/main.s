; Bugs: a small strategy game of our own, in the style of a program that stays friendly to the operating system.
;
; This module has the command line, the start, the exit and the frame loop.

	opt	l+
	idnt	main
	include	"bugs.i"

	xdef	Demonstrating,Fail,Quitting,Switch,Ticks
	xref	BlankDisplay,CloseInput,CloseLibraries,Command,DrawOrders,DrawPanel,DrawUnits,EraseBobs
	xref	EraseLines,FreeBlocks,FrontEnd,GetBitmaps,HiddenFrame,Hush,InitFont,Keys,LoadLevel,MakeLayers
	xref	MakePanel,MakePictures,MakeTiles,MoveUnits,OpenInput,OpenLibraries,Outcome,PlaceUnits,PutString
	xref	ReadMouse,ReturnDisplay,ScrollMap,StartFrames,StartPlayer,StartSound,SwapFrames,TakeDisplay
	xref	UpdateSound

LINGER		equ	100			; frames shown after a game is decided
KEY_P		equ	$19
LOWER_CASE	equ	$20

	section	Code,code

; In: a0 = the command line, d0 = its length.
Start:	PUSH	d2-d7/a2-a6
	move.l	sp,FirstStack
	lea	CUSTOM,a6
	move.l	a0,a2
	move.l	d0,d2
	jsr	OpenLibraries
	bsr	ReadSwitch
	jsr	LoadLevel
	jsr	GetBitmaps
	jsr	OpenInput
	jsr	TakeDisplay
	jsr	InitFont
	jsr	StartSound
	jsr	MakePictures
	jsr	MakeTiles
	jsr	MakePanel
	jsr	MakeLayers
	move.b	Switch,d0
	beq.s	.menu
	cmp.b	#"d",d0
	seq	Demonstrating
.again	bsr	PlayGame
	tst.b	Quitting
	beq.s	.again
	bra.s	.leave
.menu	jsr	FrontEnd
	cmp.w	#CHOICE_EXIT,d0
	beq.s	.leave
	cmp.w	#CHOICE_DEMO,d0
	seq	Demonstrating
	bsr	PlayGame
	tst.b	Demonstrating
	beq.s	.menu
	clr.w	Outcome				; it is not the player's
	bra.s	.menu
.leave	moveq	#RETURN_OK,d7

; Each of these routines undoes only what has been done. In: d7 = return code.
Exit:	move.l	FirstStack,sp
	jsr	ReturnDisplay
	jsr	CloseInput
	jsr	FreeBlocks
	jsr	CloseLibraries
	move.l	d7,d0
	POP	d2-d7/a2-a6
	rts

; Leaves from any depth. In: a0 = message.
Fail:	moveq	#RETURN_FAIL,d7
Complain:
	jsr	PutString
	bra.s	Exit

; In: a2 = the command line, d2 = its length.
ReadSwitch:
	bsr.s	.next
	beq.s	.done
	cmp.b	#"-",d0
	bne.s	.usage
	bsr.s	.next
	or.b	#LOWER_CASE,d0
	move.b	d0,Switch
	cmp.b	#"p",d0
	beq.s	.end
	cmp.b	#"d",d0
	bne.s	.usage
.end	bsr.s	.next
	bne.s	.usage
.done	rts
.usage	lea	Usage,a0
	moveq	#RETURN_ERROR,d7
	bra.s	Complain

; Out: d0 = the next character that is not blank, or Z set.
.next	moveq	#0,d0
	subq.l	#1,d2
	bmi.s	.last
	move.b	(a2)+,d0
	cmp.b	#" ",d0
	bls.s	.next
.last	tst.b	d0
	rts

; One game, until it is decided or Quitting is set.
PlayGame:
	sf	Quitting
	sf	Paused
	clr.w	Ticks
	move.w	#LINGER,Lingering
	jsr	PlaceUnits
	jsr	StartPlayer
	jsr	StartFrames
.frame	jsr	ReadMouse
	jsr	Command
	bclr	#KEYB_STRUCK,Keys+KEY_P
	beq.s	.think
	not.b	Paused
.think	tst.b	Paused
	bne.s	.draw
	addq.w	#1,Ticks
	jsr	MoveUnits
.draw	jsr	UpdateSound
	move.l	HiddenFrame,a5
	jsr	EraseLines
	jsr	EraseBobs
	jsr	ScrollMap
	jsr	DrawUnits
	jsr	DrawOrders
	jsr	DrawPanel
	jsr	SwapFrames
	tst.b	Quitting
	bne.s	.over
	tst.w	Outcome
	beq.s	.frame
	subq.w	#1,Lingering
	bne	.frame
.over	jsr	Hush
	jmp	BlankDisplay

	section	Data,data

Usage	dc.b	"Usage: bugs [-p | -d]",10
	dc.b	"  -p  play, without the front end",10
	dc.b	"  -d  let the computer play until Esc",10,0
	even

	section	Variables,bss

FirstStack	ds.l	1
Ticks		ds.w	1			; frames played
Lingering	ds.w	1
Switch		ds.b	1			; its letter, or zero
Demonstrating	ds.b	1
Quitting	ds.b	1
Paused		ds.b	1
