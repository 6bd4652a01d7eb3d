; Sound effects on two voices, a tone and a noise. Each loops for ever on a left and a right channel, and an effect
; only moves its period and volume.

TONE_BYTES	equ	8
NOISE_BYTES	equ	2048
QUIET_PERIOD	equ	1000

	section	Code,code

StartSound:
	lea	NoiseWave,a0
	move.w	#NOISE_BYTES/2-1,d1
.noise	bsr	Random
	move.w	d0,(a0)+
	dbf	d1,.noise
	lea	aud0(a6),a0
	move.l	#ToneWave,d0
	moveq	#TONE_BYTES/2,d1
	bsr.s	.pair
	move.l	#NoiseWave,d0
	move.w	#NOISE_BYTES/2,d1
	bsr.s	.pair
	move.w	#DMAF_SETCLR|DMAF_AUDIO,dmacon(a6)
	rts

.pair	bsr.w	.channel
.channel
	move.l	d0,ac_ptr(a0)
	move.w	d1,ac_len(a0)
	move.w	#QUIET_PERIOD,ac_per(a0)
	move.w	#0,ac_vol(a0)
	lea	ac_SIZEOF(a0),a0
	rts

StopSound:
	move.w	#DMAF_AUDIO,dmacon(a6)

; Cuts both effects short.
Hush:	clr.w	Voices+TONE+fx_Frames
	clr.w	Voices+NOISE+fx_Frames
	bra.s	UpdateSound

; Starts an effect, unless its voice is busy with one that has longer to go.
; In: a0 = effect. Changes a0.
PlaySound:
	PUSH	d0/a1
	lea	Voices,a1
	add.w	(a0)+,a1
	move.w	fx_Frames(a0),d0
	cmp.w	fx_Frames(a1),d0
	blo.s	.busy
	rept	fx_SIZEOF/4
	move.l	(a0)+,(a1)+
	endr
.busy	POP	d0/a1
	rts

; Once a frame.
UpdateSound:
	lea	Voices+TONE,a0
	lea	aud0(a6),a1
	bsr.s	.voice
	lea	Voices+NOISE,a0
	lea	aud2(a6),a1
.voice	move.w	#QUIET_PERIOD,d0
	moveq	#0,d1
	tst.w	fx_Frames(a0)
	beq.s	.play
	subq.w	#1,fx_Frames(a0)
	move.w	fx_Fade(a0),d1
	sub.w	d1,fx_Volume(a0)
	move.w	fx_Volume(a0),d1
	lsr.w	#8,d1
	move.w	fx_Slide(a0),d0
	add.w	fx_Period(a0),d0
	move.w	d0,fx_Period(a0)
	btst	#1,fx_Frames+1(a0)
	beq.s	.play
	add.w	fx_Trill(a0),d0
.play	movem.w	d0-d1,ac_per(a1)
	movem.w	d0-d1,ac_SIZEOF+ac_per(a1)
	rts

	section	ChipData,data_c

ToneWave	dc.b	60,100,100,60,-60,-100,-100,-60

	section	ChipSpace,bss_c

NoiseWave	ds.b	NOISE_BYTES

	section	Variables,bss

Voices		ds.b	2*fx_SIZEOF
