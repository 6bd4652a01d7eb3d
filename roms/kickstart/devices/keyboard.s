; keyboard.device: answers the keyboard, keeps the matrix of keys that are down and queues their events.
; Reset handlers are accepted and never called.

KEY_MATRIX_SIZE	equ	16
KEY_QUEUE_SIZE	equ	32*4		; a power of two; an entry is a code and its qualifiers
KEY_HANDSHAKE	equ	40		; reads of the CIA; the keyboard needs 85 microseconds
KEY_FIRST_QUALIFIER equ	$60		; left Shift; the next seven follow the order of the qualifier bits

	STRUCTURE KeyboardBase,LIB_SIZE
	STRUCT	kbd_Readers,MLH_SIZE
	STRUCT	kbd_Interrupt,IS_SIZE
	STRUCT	kbd_Matrix,KEY_MATRIX_SIZE
	UWORD	kbd_Head
	UWORD	kbd_Tail
	STRUCT	kbd_Queue,KEY_QUEUE_SIZE
	LABEL	kbd_SIZEOF

kbd_Qualifiers	equ	kbd_Matrix+KEY_FIRST_QUALIFIER/8

KeyboardResident:
	RESIDENT KeyboardName,NT_DEVICE,RTF_COLDSTART,45,KeyboardInit
KeyboardName:
	dc.b	"keyboard.device",0
	even

KeyboardInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	lea	kbd_Readers(a6),a0
	bsr	InitList
	lea	kbd_Interrupt(a6),a1
	lea	KeyArrived(pc),a0
	moveq	#CIAICRB_SP,d0
	bsr	ClaimCiaA
	bra.s	KeyHandshake		; a keyboard that has just been switched on waits for one

.table	LIBRARY	KeyboardName,NT_DEVICE,kbd_SIZEOF,DEV_ABORTIO
	VECTOR	DEV_BEGINIO,KeyboardBeginIO
	VECTOR	DEV_ABORTIO,KeyboardAbortIO
	ENDTABLE

; Keeps d0.
KeyHandshake:
	lea	CIAA,a0
	bset	#CIACRAB_SPMODE,ciacra(a0)
	moveq	#KEY_HANDSHAKE-1,d1
.hold	tst.b	ciapra(a0)
	dbf	d1,.hold
	bclr	#CIACRAB_SPMODE,ciacra(a0)
	rts

KeyboardAbortIO:
	lea	kbd_Readers(a6),a0
	bra	AbortQueued

KeyboardBeginIO:
	lea	.commands(pc),a0
	bra	BeginCommand

.commands
	VECTOR	KBD_READEVENT,.event
	VECTOR	KBD_READMATRIX,.matrix
	VECTOR	CMD_CLEAR,.clear
	VECTOR	CMD_FLUSH,.flush
	VECTOR	CMD_RESET,.flush
	VECTOR	KBD_ADDRESETHANDLER,EndIO
	VECTOR	KBD_REMRESETHANDLER,EndIO
	VECTOR	KBD_RESETHANDLERDONE,EndIO
	ENDTABLE

.clear	move.w	kbd_Tail(a6),kbd_Head(a6)
	bra	EndIO

.flush	lea	kbd_Readers(a6),a0
	bra	FlushQueue

.matrix	moveq	#KEY_MATRIX_SIZE,d0
	cmp.l	IO_LENGTH(a1),d0
	bls.s	.copy
	move.l	IO_LENGTH(a1),d0
.copy	move.l	d0,IO_ACTUAL(a1)
	lea	kbd_Matrix(a6),a0
	bra	EndWithData

.event	lea	kbd_Readers(a6),a0
	bsr	QueueEventReader

; Give each waiting reader the oldest queued key.
DeliverKeys:
	LOCK
.next	move.w	kbd_Head(a6),d1
	cmp.w	kbd_Tail(a6),d1
	beq	UnlockInterrupts
	lea	kbd_Readers(a6),a0
	bsr	TakeEventReader
	beq	UnlockInterrupts
	move.b	#IECLASS_RAWKEY,ie_Class(a0)
	move.l	kbd_Queue(a6,d1.w),ie_Code(a0)
	addq.w	#4,d1
	and.w	#KEY_QUEUE_SIZE-1,d1
	move.w	d1,kbd_Head(a6)
	bsr	EndIO
	bra.s	.next

KeyArrived:
	move.l	a1,a6
	moveq	#0,d0
	move.b	CIAA+ciasdr,d0
	bsr	KeyHandshake
	not.b	d0
	ror.b	#1,d0
	move.w	d0,a0			; a0 = the code
	bclr	#IECODEB_UP_PREFIX,d0
	cmp.b	#IECODE_KEY_CODE_LAST,d0
	bhi	Return			; the keyboard's own status
	move.w	d0,d1
	lsr.w	#3,d1
	lea	kbd_Matrix(a6,d1.w),a1
	bclr	d0,(a1)
	cmp.w	a0,d0
	bne.s	.queue
	bset	d0,(a1)

.queue	moveq	#0,d1
	move.b	kbd_Qualifiers(a6),d1
	lea	.keypad(pc),a1
.pad	cmp.b	(a1)+,d0
	bhi.s	.pad
	bne.s	.store
	or.w	#IEQUALIFIER_NUMERICPAD,d1
.store	move.w	kbd_Tail(a6),d0
	lea	kbd_Queue(a6,d0.w),a1
	addq.w	#4,d0
	and.w	#KEY_QUEUE_SIZE-1,d0
	cmp.w	kbd_Head(a6),d0
	beq	Return			; full
	move.w	a0,(a1)+
	move.w	d1,(a1)
	move.w	d0,kbd_Tail(a6)
	bra	DeliverKeys

.keypad	dc.b	$0f,$1d,$1e,$1f,$2d,$2e,$2f,$3c,$3d,$3e,$3f,$43,$4a,$5a,$5b,$5c,$5d,$5e,$ff
	even
