; ciaa.resource and ciab.resource, which share out each 8520's five interrupt sources.

CIA_SOURCES	equ	5

	STRUCTURE CiaBase,LIB_SIZE
	APTR	cia_Chip
	UWORD	cia_Request		; the chip's bit in INTREQ
	UBYTE	cia_Enabled
	UBYTE	cia_Active		; reading ICR clears it, so what was read is kept here
	STRUCT	cia_Server,IS_SIZE
	STRUCT	cia_Vectors,CIA_SOURCES*IV_SIZE
	LABEL	cia_SIZEOF

CiaResident:
	RESIDENT CiaName,NT_RESOURCE,RTF_COLDSTART,80,CiaInit
CiaName:
	dc.b	"cia.resource",0
CiaAName:
	dc.b	"ciaa.resource",0
CiaBName:
	dc.b	"ciab.resource",0
	even

CiaInit:
	lea	CIAB,a2
	move.b	#CIAF_COMDTR!CIAF_COMRTS,ciapra(a2)
	move.b	#CIAF_COMDTR!CIAF_COMRTS,ciaddra(a2)
	lea	CiaBName(pc),a3
	moveq	#INTB_EXTER,d2
	bsr.s	.build
	lea	CIAA,a2
	lea	CiaAName(pc),a3
	moveq	#INTB_PORTS,d2

.build	moveq	#0,d0
	move.b	#~CIAICRF_SETCLR&$ff,ciaicr(a2)
	move.b	d0,ciacra(a2)
	move.b	d0,ciacrb(a2)
	move.b	d0,ciatodhi(a2)
	move.b	d0,ciatodmid(a2)
	move.b	d0,ciatodlow(a2)	; starts the counter
	tst.b	ciaicr(a2)
	lea	.table(pc),a0
	bsr	BuildLibrary
	move.l	a0,a6
	move.l	a3,LN_NAME(a6)
	move.l	a2,cia_Chip(a6)
	moveq	#0,d0
	bset	d2,d0
	move.w	d0,cia_Request(a6)
	lea	cia_Server(a6),a1
	lea	CiaServer(pc),a0
	moveq	#120,d0
	bsr	InitServer
	move.l	d2,d0
	EXEC	AddIntServer
	rts

.table	LIBRARY	CiaName,NT_RESOURCE,cia_SIZEOF,_LVOSetICR
	FUNCTION AddICRVector
	FUNCTION RemICRVector
	FUNCTION AbleICR
	FUNCTION SetICR
	ENDTABLE

CiaServer:
	PUSH	d2/a2-a3
	move.l	a1,a2
.again	move.l	cia_Chip(a2),a0
	move.b	ciaicr(a0),d2
	or.b	cia_Active(a2),d2
	and.b	#~CIAICRF_IR&$ff,d2
	move.b	d2,cia_Active(a2)
	and.b	cia_Enabled(a2),d2
	beq.s	.done
	eor.b	d2,cia_Active(a2)
	lea	cia_Vectors-IV_SIZE(a2),a3
.source	lea	IV_SIZE(a3),a3
	lsr.b	#1,d2
	bcc.s	.next
	tst.l	IV_NODE(a3)
	beq.s	.next
	movem.l	(a3),a1/a5
	lea	CUSTOM,a0
	move.l	4.w,a6
	jsr	(a5)
.next	tst.b	d2
	bne.s	.source
	bra.s	.again
.done	POP	d2/a2-a3
	rts

; In: d0 = source. Out: a0 = its vector, d0 = its mask.
FindCiaVector:
	moveq	#0,d1
	move.b	d0,d1
	moveq	#0,d0
	bset	d1,d0
	mulu	#IV_SIZE,d1
	lea	cia_Vectors(a6),a0
	add.w	d1,a0
	rts

; Out: d0 = zero, or the interrupt that already has the source.
AddICRVector:
	bsr.s	FindCiaVector
	LOCK
	move.l	IV_NODE(a0),d1
	bne.s	.done
	move.l	IS_DATA(a1),(a0)+
	move.l	IS_CODE(a1),(a0)+
	move.l	a1,(a0)
	or.b	#CIAICRF_SETCLR,d0
	bsr.s	AbleICR
	moveq	#0,d1
.done	UNLOCK
	move.l	d1,d0
	rts

RemICRVector:
	bsr.s	FindCiaVector
	clr.l	IV_NODE(a0)
AbleICR:
	LOCK
	move.l	cia_Chip(a6),a0
	move.b	d0,ciaicr(a0)
	lea	cia_Enabled(a6),a1
	bra.s	ChangeCiaBits

SetICR:	LOCK
	move.l	cia_Chip(a6),a0
	lea	cia_Active(a6),a1
	move.b	ciaicr(a0),d1
	and.b	#~CIAICRF_IR&$ff,d1
	or.b	d1,(a1)

; Set or clear the bits d0 at a1, unlock and return the old bits.
ChangeCiaBits:
	moveq	#0,d1
	move.b	(a1),d1
	bclr	#CIAICRB_SETCLR,d0
	beq.s	.clear
	or.b	d0,(a1)
	bra.s	.raise
.clear	not.b	d0
	and.b	d0,(a1)
.raise	move.b	cia_Active(a6),d0
	and.b	cia_Enabled(a6),d0
	beq.s	.done
	move.w	cia_Request(a6),d0
	or.w	#INTF_SETCLR,d0
	move.w	d0,CUSTOM+intreq
.done	UNLOCK
	move.l	d1,d0
	rts

; Handle one of CIA-A's sources for a device. In: a6 = the device, a1 = an Interrupt, a0 = code, d0 = source.
ClaimCiaA:
	PUSH	d2/a2/a6
	move.l	d0,d2
	move.l	a1,a2
	bsr	InitServer
	lea	CiaAName(pc),a1
	EXEC	OpenResource
	move.l	d0,a6
	move.l	d2,d0
	move.l	a2,a1
	bsr	AddICRVector
	POP	d2/a2/a6
	rts
