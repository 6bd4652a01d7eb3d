; Loads the map, a text file with a character for each cell.

	opt	l+
	idnt	level
	include	"bugs.i"
	include	"dos/dos_lib.i"

	xdef	Berries,Burrows,Cells,Home,IsOpen,LoadLevel
	xref	DosBase,Fail,GetBlock

LONGEST_FILE	equ	8192
NEWLINE		equ	10

	section	Code,code

LoadLevel:
	move.l	#LONGEST_FILE+1,d0
	moveq	#MEMF_ANY,d1
	jsr	GetBlock
	move.l	a0,a2
	move.l	#MapName,d1
	move.l	#MODE_OLDFILE,d2
	CALL	DosBase,Open
	lea	UnreadableText,a0
	move.l	d0,d4
	beq	.fail
	move.l	d4,d1
	move.l	a2,d2
	move.l	#LONGEST_FILE+1,d3
	CALL	DosBase,Read
	move.l	d0,d7
	move.l	d4,d1
	CALL	DosBase,Close
	lea	UnreadableText,a0
	cmp.l	#LONGEST_FILE,d7		; an error is -1
	bhi	.fail
	move.b	#NEWLINE,(a2,d7.w)

	lea	Cells,a3
	moveq	#0,d5				; column
	moveq	#0,d6				; row
	moveq	#0,d4				; set in a comment
.next	move.b	(a2)+,d0
	cmp.b	#NEWLINE,d0
	beq.s	.line
	cmp.b	#";",d0
	seq	d1
	or.b	d1,d4
	bne.s	.skip
	cmp.b	#" ",d0				; signed, so a byte order mark goes with the blanks
	ble.s	.skip
	cmp.w	#MAP_ROWS,d6
	beq.s	.size
	cmp.w	#MAP_COLUMNS,d5
	beq.s	.size
	bsr.s	ReadCell
	addq.w	#1,d5
	bra.s	.skip
.line	moveq	#0,d4
	tst.w	d5
	beq.s	.skip
	cmp.w	#MAP_COLUMNS,d5
	bne.s	.size
	moveq	#0,d5
	addq.w	#1,d6
	lea	1<<CELL_SHIFT(a3),a3
.skip	dbf	d7,.next
	cmp.w	#MAP_ROWS,d6
	bne.s	.size
	tst.w	Burrows+pl_Count
	beq.s	BadPlaces
	tst.w	Berries+pl_Count
	beq.s	BadPlaces
	cmp.w	#1,Home+pl_Count
	bne.s	BadPlaces
	rts
.size	lea	SizeText,a0
.fail	jmp	Fail

BadPlaces:
	lea	PlacesText,a0
	jmp	Fail

; In: d0 = character, d5/d6 = column and row, a3 = that row of Cells.
ReadCell:
	lea	Legend+CELL_KINDS,a0
	moveq	#CELL_KINDS-1,d1
.find	cmp.b	-(a0),d0
	dbeq	d1,.find
	beq.s	.known
	move.b	d0,StrangeCharacter
	lea	StrangeText,a0
	jmp	Fail
.known	move.b	d1,(a3,d5.w)
	subq.w	#CELL_BURROW,d1
	cmp.w	#CELL_HOME-CELL_BURROW,d1
	bhi.s	.done
	mulu	#pl_SIZEOF,d1
	lea	Burrows,a0
	add.w	d1,a0
	move.w	pl_Count(a0),d1
	cmp.w	#MOST_PLACES,d1
	beq.s	BadPlaces
	addq.w	#1,pl_Count(a0)
	lsl.w	#2,d1
	lea	pl_Points(a0,d1.w),a0
	move.w	d5,d0
	bsr.s	.centre
	move.w	d6,d0
.centre	lsl.w	#TILE_SHIFT,d0
	addq.w	#TILE/2,d0
	move.w	d0,(a0)+
.done	rts

; In: d0/d1 = a place on the map or off it. Out: "lower" if a creature may be there. Changes d0, d1 and a0.
IsOpen:	cmp.w	#MAP_WIDTH,d0
	bhs.s	.done
	cmp.w	#MAP_HEIGHT,d1
	bhs.s	.done
	lsr.w	#TILE_SHIFT,d0
	and.w	#-TILE,d1
	lsl.w	#CELL_SHIFT-TILE_SHIFT,d1
	add.w	d1,d0
	lea	Cells,a0
	cmp.b	#CELL_WATER,(a0,d0.w)
.done	rts

	section	Data,data

Legend		dc.b	".=*+%OSL~@T#"		; in the order of CELL_GRASS and the rest
MapName		dc.b	"garden.map",0
UnreadableText	dc.b	"Bugs: garden.map is missing, unreadable or longer than 8 KB",10,0
SizeText	dc.b	"Bugs: garden.map must have 30 rows of 40 cells",10,0
PlacesText	dc.b	"Bugs: garden.map must have one L, and one to four each of O and S",10,0
StrangeText	dc.b	"Bugs: garden.map has the unknown cell "
StrangeCharacter dc.b	"?",10,0
		even

	section	Variables,bss

Burrows		ds.b	pl_SIZEOF		; in the order of their cells
Berries		ds.b	pl_SIZEOF
Home		ds.b	pl_SIZEOF
Cells		ds.b	MAP_ROWS<<CELL_SHIFT
