; Between a ClockData and the seconds since the start of 1978, which was a Sunday.

FIRST_YEAR	equ	1978
DAYS_TO_FIRST_YEAR equ	722390		; from 1 March of the year 0
SECONDS_PER_DAY	equ	24*60*60

; In: d2.w = year, d3.w = month. Out: d1 = the days from the start of 1978 to that month. Keeps the rest.
; Years are counted from March, so that a leap day is the last of its year.
DaysBeforeMonth:
	PUSH	d2-d3
	subq.w	#3,d3
	bcc.s	.count
	add.w	#12,d3
	subq.w	#1,d2
.count	mulu	#153,d3			; any five months from March have 153 days
	addq.l	#2,d3
	divu	#5,d3
	move.w	#365,d1
	mulu	d2,d1
	and.l	#$ffff,d2
	lsr.w	#2,d2
	add.w	d2,d3
	divu	#25,d2
	sub.w	d2,d3
	lsr.w	#2,d2
	add.w	d2,d3
	ext.l	d3
	add.l	d3,d1
	sub.l	#DAYS_TO_FIRST_YEAR,d1
	POP	d2-d3
	rts

; Keeps a0.
Amiga2Date:
	PUSH	d2-d3
	move.l	#SECONDS_PER_DAY,d1
	bsr	UDivMod32
	divu	#60*60,d1
	move.w	d1,hour(a0)
	clr.w	d1
	swap	d1
	divu	#60,d1
	move.l	d1,sec(a0)		; and the minutes
	move.l	d0,d1
	divu	#7,d1
	swap	d1
	move.w	d1,wday(a0)
	move.l	d0,d2
	divu	#365,d2			; the year, or the one after
	add.w	#FIRST_YEAR+1,d2
.year	subq.w	#1,d2
	moveq	#12,d3
.month	bsr.s	DaysBeforeMonth
	cmp.l	d1,d0
	bge.s	.day
	subq.w	#1,d3
	bne.s	.month
	bra.s	.year
.day	sub.w	d1,d0
	addq.w	#1,d0
	movem.w	d0/d3,mday(a0)
	move.w	d2,year(a0)
	POP	d2-d3
	rts

; Keeps a0.
Date2Amiga:
	PUSH	d2-d3
	move.w	year(a0),d2
	move.w	month(a0),d3
	bsr	DaysBeforeMonth
	moveq	#0,d0
	move.w	mday(a0),d0
	add.l	d1,d0
	subq.l	#1,d0
	moveq	#24,d1
	move.w	hour(a0),d2
	bsr.s	.smaller
	moveq	#60,d1
	move.w	min(a0),d2
	bsr.s	.smaller
	moveq	#60,d1
	move.w	sec(a0),d2
	bsr.s	.smaller
	POP	d2-d3
	rts

.smaller
	bsr	UMult32
	ext.l	d2
	add.l	d2,d0
	rts

; A date is valid if it comes back the same from its seconds. Any day of the week will do.
CheckDate:
	cmp.w	#7,wday(a0)
	bhs	ReturnZero
	bsr.s	Date2Amiga
	PUSH	d0/a0
	lea	-CD_SIZE(sp),sp
	move.l	sp,a0
	bsr	Amiga2Date
	move.l	CD_SIZE+4(sp),a1
	moveq	#wday/2-1,d1
.field	cmpm.w	(a0)+,(a1)+
	dbne	d1,.field
	lea	CD_SIZE(sp),sp
	POP	d0/a0
	bne	ReturnZero
	rts
