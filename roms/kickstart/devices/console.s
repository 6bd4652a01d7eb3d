; console.device: a terminal in a window. It shares Intuition's lock, rastport and conventions, and so works with
; a6 = IntuitionBase. Throughout, a5 is a unit. Writing is done by the caller's task, at once.

	include	"devices/conunit.i"
	include	"libraries/keymap_lib.i"
	include	"intuition/sghooks.i"
	include	"intuition/base.i"

CONSOLE_INPUT	equ	512		; bytes that wait to be read; any more are lost
CONSOLE_RUN	equ	128		; characters that are drawn together
CONSOLE_PARAMETERS equ	16

	STRUCTURE ConsoleBase,LIB_SIZE
	APTR	console_KeymapBase
	APTR	console_IntuitionBase	; from the first opening on
	STRUCT	console_KeyMap,km_SIZEOF	; the default, once a program has set it
	LABEL	console_SIZEOF

	STRUCTURE PrivateConUnit,ConUnit_SIZEOF
	APTR	con_Older		; another unit in the same window, which has no input while this one is open
	APTR	con_Cells		; what is where, if the unit redraws its window
	WORD	con_Columns		; the size of that map
	WORD	con_Rows
	STRUCT	con_Given,ibox_SIZEOF	; the offsets and lengths that the program has set; negative for the window's
	APTR	con_Parser		; the routine that takes the next byte
	UWORD	con_Count		; twice the number of parameters before the current one
	STRUCT	con_Parameters,2*CONSOLE_PARAMETERS
	UBYTE	con_Styles		; besides cu_AlgoStyle
	BYTE	con_Background		; the pen that erases; negative for cu_BgPen
	UBYTE	con_Shift		; what Shift Out adds to a character
	UBYTE	con_CursorOff
	UBYTE	con_CursorDrawn
	UBYTE	con_Flags		; those of OpenDevice
	UWORD	con_RunSize
	UWORD	con_InputSize
	STRUCT	con_Run,CONSOLE_RUN
	STRUCT	con_Input,CONSOLE_INPUT
	LABEL	con_SIZEOF

ConsoleResident:
	RESIDENT ConsoleName,NT_DEVICE,RTF_COLDSTART,20,ConsoleInit
ConsoleName:
	dc.b	"console.device",0
	even

ConsoleInit:
	bsr	KeymapInit
	move.l	a0,a2
	lea	.table(pc),a0
	jsr	BuildLibrary
	move.l	a2,console_KeymapBase(a0)
	rts

.table	LIBRARY	ConsoleName,NT_DEVICE,console_SIZEOF,_LVORawKeyConvert
	VECTOR	LIB_OPEN,ConsoleOpen
	VECTOR	LIB_CLOSE,ConsoleClose
	VECTOR	DEV_BEGINIO,ConsoleBeginIO
	VECTOR	DEV_ABORTIO,ConsoleAbortIO
	FUNCTION CDInputHandler
	FUNCTION RawKeyConvert
	ENDTABLE

; Call a0 with a6 = IntuitionBase, a5 = the unit and a2 = the request a1.
AsIntuition:
	SAVED
	move.l	a1,a2
	move.l	IO_UNIT(a2),a5
	move.l	a6,-(sp)
	move.l	console_IntuitionBase(a6),a6
	jsr	(a0)
	move.l	(sp)+,a6
	rts

ConsoleOpen:
	PUSH	d0-d1/a1
	lea	IntuitionName(pc),a1
	EXEC	OldOpenLibrary
	move.l	d0,console_IntuitionBase(a6)
	POP	d0-d1/a1
	clr.l	IO_UNIT(a1)
	cmp.l	#CONU_LIBRARY,d0
	beq.s	.count
	lea	OpenConUnit(pc),a0
	move.l	a1,-(sp)
	bsr	AsIntuition
	move.l	(sp)+,a1
	move.l	d0,IO_UNIT(a1)
	bne.s	.count
	jmp	OpenFailed
.count	jmp	CountOpen

ConsoleClose:
	lea	CloseConUnit(pc),a0
	bsr	AsIntuition
	jmp	CountClose

; In: a2 = the request, with its window; d0 = the kind of unit, d1 = flags. Out: d0 = the unit or zero.
OpenConUnit:
	LOCKED
	move.l	d0,d2
	move.l	d1,d3
	moveq	#CONU_SNIPMAP,d0
	cmp.l	d0,d2
	bhi	Refused
	FOLLOW	IO_DATA(a2),a0,Finished
	bsr	TakeWindow
	move.l	#con_SIZEOF,d0
	moveq	#MEMF_PUBLIC,d1
	jsr	AllocCleared
	FOLLOW	d0,a5,Finished
	tst.l	window_Frame(a3)
	bne.s	.fill
	bsr	ShowShell
	beq	FreeConUnit
.fill	bsr	StartEvents
	bsr	HideWindowCursor
	move.l	a3,cu_Window(a5)
	move.l	window_Console(a3),con_Older(a5)
	move.l	a5,window_Console(a3)
	move.b	d3,con_Flags(a5)
	lea	MP_MSGLIST(a5),a0
	jsr	InitList
	LINKLIB	_LVOAskKeyMapDefault,int_KeymapBase(a6)
	move.l	d0,a0
	lea	cu_KeyMapStruct(a5),a1
	moveq	#km_SIZEOF,d0
	jsr	CopyMem
	bsr	ResetConsole
	btst	#0,d2			; CONU_CHARMAP and CONU_SNIPMAP
	beq.s	.show
	bsr	AllocCells
.show	bsr	RedrawCursor
	move.l	a5,d0
	rts

CloseConUnit:
	LOCKED
	move.l	a5,d0
	ble	Finished		; some programs put CONU_LIBRARY there
	clr.l	IO_UNIT(a2)
	lea	MP_MSGLIST(a5),a0
	jsr	AbortAll
	bsr	UseConsole
	beq	FreeConUnit
	bsr	HideCursor
	lea	window_Console-con_Older(a3),a0
.search	move.l	a0,a1
	move.l	con_Older(a1),a0
	cmp.l	a0,a5
	bne.s	.search
	move.l	con_Older(a5),con_Older(a1)
	bsr	RedrawCursor
	tst.l	window_Console(a3)
	bne	FreeConUnit
	tst.l	wd_Parent(a3)		; only the shell's window has none
	bne	FreeConUnit
	bsr	HideShell
FreeConUnit:
	move.l	con_Cells(a5),a1
	EXEC	FreeVec
	move.l	a5,a1
	move.l	#con_SIZEOF,d0
	EXEC	FreeMem
	bra	Refused

; The window is closing. Its units stay open, and show nothing.
OrphanConsoles:
	lea	window_Console-con_Older(a3),a0
.next	FOLLOW	con_Older(a0),a0,.done
	clr.l	cu_Window(a0)
	bra.s	.next
.done	clr.l	window_Console(a3)
	rts

ConsoleAbortIO:
	FOLLOW	IO_UNIT(a1),a0,NoRoom
	lea	MP_MSGLIST(a0),a0
	jmp	AbortQueued

ConsoleBeginIO:
	lea	.begin(pc),a0
	bra	AsIntuition
.begin	lea	.commands(pc),a0
	move.l	a5,d0
	bgt.s	.unit
	lea	.unitless(pc),a0
.unit	jmp	BeginCommand

.commands
	VECTOR	CMD_WRITE,ConsoleWrite
	VECTOR	CMD_READ,ConsoleRead
	VECTOR	CMD_CLEAR,.clear
	VECTOR	CMD_FLUSH,.flush
	VECTOR	CMD_RESET,.flush
	VECTOR	CD_ASKKEYMAP,.ask
	VECTOR	CD_SETKEYMAP,.set
.unitless
	VECTOR	CD_ASKDEFAULTKEYMAP,.askDefault
	VECTOR	CD_SETDEFAULTKEYMAP,.setDefault
	ENDTABLE

.flush	lea	MP_MSGLIST(a5),a0
	jmp	FlushQueue

.clear	clr.w	con_InputSize(a5)
	jmp	EndIO

.askDefault
	LINKLIB	_LVOAskKeyMapDefault,int_KeymapBase(a6)
	move.l	d0,a0
	bra.s	.give
.ask	lea	cu_KeyMapStruct(a5),a0
.give	move.l	IO_DATA(a2),a1
	bra.s	.copy

.setDefault
	move.l	IO_DEVICE(a2),a0
	lea	console_KeyMap(a0),a0
	move.l	a0,-(sp)
	move.l	a0,a1
	bsr.s	.take
	move.l	(sp)+,a0
	LINKLIB	_LVOSetKeyMapDefault,int_KeymapBase(a6)
	rts
.set	lea	cu_KeyMapStruct(a5),a1
.take	move.l	IO_DATA(a2),a0
.copy	moveq	#km_SIZEOF,d0
	move.l	d0,IO_ACTUAL(a2)
	jsr	CopyMem
	move.l	a2,a1
	jmp	EndIO

; In: a0 = events, a1 = buffer, d1 = its size, a2 = a keymap or zero. Out: d0 = the bytes stored, or -1 if they do not
; fit.
RawKeyConvert:
	SAVED
	move.l	a0,d4
	move.l	a1,a3
	move.l	d1,d2
	moveq	#0,d3
.event	FOLLOW	d4,a0,.done
	move.l	ie_NextEvent(a0),d4
	lea	0(a3,d3.l),a1
	move.l	d2,d1
	sub.l	d3,d1
	LINKLIB	_LVOMapRawKey,console_KeymapBase(a6)
	add.l	d0,d3
	tst.l	d0
	bpl.s	.event
	rts
.done	move.l	d3,d0
	rts

	include	"console/keymap.s"
	include	"console/usa.s"
	include	"console/cells.s"
	include	"console/writing.s"
	include	"console/sequences.s"
	include	"console/reading.s"
	include	"console/handler.s"
	include	"console/editor.s"
