; Defender: a small shooting game of our own, in the style of a program that takes over the machine.
;
; One source: this file has the frame loop and the course of a game, and includes the rest.

	include	"/common/common.i"
	include	"defender.i"

	section	Code,code

Start:	PUSH	d2-d7/a2-a6
	lea	CUSTOM,a6
	bsr	TakeMachine
	moveq	#RETURN_FAIL,d0
	tst.l	ChipBlock
	beq.s	.leave
	bsr	InitFont
	bsr	StartSound
	bsr	MakeShapes
	bsr	MakeScenery
	bsr	MakeScreens
	bsr	ShowTitle
	bsr.s	Play
	bsr	StopSound
	bsr	ReturnMachine
	moveq	#RETURN_OK,d0
.leave	POP	d2-d7/a2-a6
	rts

; Runs until the player leaves.
Play:	bsr	OpenDisplay
.frame	addq.w	#1,Ticks
	bsr	ShimmerLogo
	bsr	StartPanel
	bsr	DrawSky				; the blitter clears while the game thinks and draws the panel
	move.l	Stage,a0
	jsr	(a0)
	bsr	MoveLasers
	bsr	MoveObjects
	bsr	UpdateSound
	move.l	PanelJob,a0
	jsr	(a0)
	bsr	DrawScenery
	bsr	DrawLasers
	bsr	DrawSparks
	bsr	DrawObjects
	bsr	DrawShip
	bsr	SwapScreens
	bclr	#KEYB_STRUCK,Keys+KEY_ESC
	beq.s	.frame
	bsr.s	Freeze
	bne.s	.frame
	rts

; Holds the picture still. Out: Z set if the left mouse button says to leave, clear if fire says to go on.
Freeze:	bsr	Hush
	lea	FrozenFooter,a0
	bsr	SetFooter
.wait	bsr	WaitForBlank
	btst	#CIAB_GAMEPORT0,CIAA+ciapra
	beq.s	.done
	bsr	ReadControls
	btst	#CONTROL_FIRE,Pressed
	beq.s	.wait
	lea	UsualFooter,a0
	bsr	SetFooter
	bclr	#KEYB_STRUCK,Keys+KEY_ESC
	clr.b	KeyTyped
	bsr	WaitForBlank
	moveq	#1,d0
.done	rts

; Stage points at one of the routines called ...Stage, which runs once a frame.

ShowTitle:
	bsr.s	NewGame
	st	Demonstrating
	move.l	#TitleBanner,Banner
	move.l	#TitleStage,Stage
	clr.b	KeyTyped
	rts

; Behind the title, the autopilot plays a game that it cannot lose.
TitleStage:
	bsr	ReadControls
	btst	#CONTROL_FIRE,Pressed
	bne.s	.start
	tst.b	KeyTyped
	bne.s	.start
	bsr	Autopilot
	bsr	FlyShip
	bsr	SendSquads
	beq.s	NextWave
	rts
.start	bsr.s	NewGame
	sf	Demonstrating
	SOUND	FanfareSound
	bra	GetReady

NewGame:
	clr.w	Score
	clr.w	Wave
	move.w	#3,Lives
	move.w	#2,Bombs
	clr.w	ShipX
	bsr	ResetShip
	bsr	RemoveEnemies
NextWave:
	addq.w	#1,Wave
	cmp.w	#MOST_BOMBS,Bombs
	bhs.s	.full
	addq.w	#1,Bombs
.full	bsr	PlaceHumans
	bra	PlanWave

GetReady:
	lea	ReadyBanner,a0
	lea	ReadyStage(pc),a1
	moveq	#50,d0

; In: a0 = banner or zero, a1 = stage, d0 = frames that it lasts.
EnterStage:
	move.l	a0,Banner
	move.l	a1,Stage
	move.w	d0,StageFrames
	rts

ReadyStage:
	bsr	ReadControls
	bsr	FlyShip
	subq.w	#1,StageFrames
	bne.s	.done
	clr.l	Banner
	move.l	#BattleStage,Stage
.done	rts

BattleStage:
	tst.b	ShipLost
	bne.s	.lost
	bsr	ReadControls
	bsr	FlyShip
	bsr	SendSquads
	beq.s	.won
	rts
.lost	subq.w	#1,Lives
	sub.l	a0,a0
	lea	WreckStage(pc),a1
	moveq	#75,d0
	bra.s	EnterStage
.won	bsr	RemoveEnemies			; their shots and mines
	bsr	CountHumans
	mulu	#HUMAN_BONUS,d0
	bsr	AddScore
	SOUND	FanfareSound
	lea	ClearedBanner,a0
	lea	ClearedStage(pc),a1
	moveq	#100,d0
	bra	EnterStage

ClearedStage:
	bsr	ReadControls
	bsr	FlyShip
	subq.w	#1,StageFrames
	bne.s	.done
	bsr	NextWave
	bra	GetReady
.done	rts

WreckStage:
	subq.w	#1,StageFrames
	bne.s	.done
	tst.w	Lives
	beq.s	.over
	move.w	Enemies,d0			; they will be back
	add.w	d0,Reserve
	bsr	RemoveEnemies
	bsr	ResetShip
	bra	GetReady
.over	lea	GameOverBanner,a0
	lea	GameOverStage(pc),a1
	move.w	#150,d0
	bra	EnterStage
.done	rts

GameOverStage:
	bsr	ReadControls			; so that a button still held does not start the next game
	subq.w	#1,StageFrames
	beq	ShowTitle
	rts

; In: d0 = tens of points.
AddScore:
	add.w	Score,d0
	bcc.s	.fits
	moveq	#-1,d0
.fits	move.w	d0,Score
	tst.b	Demonstrating
	bne.s	.done
	cmp.w	HighScore,d0
	bls.s	.done
	move.w	d0,HighScore
.done	rts

	section	Data,data

LaserSound	EFFECT	TONE,12,170,55,20,36
GrabSound	EFFECT	TONE,30,700,-12,-150,40
MutateSound	EFFECT	TONE,32,500,50,600,48
RescueSound	EFFECT	TONE,24,420,-8,-70,48
FanfareSound	EFFECT	TONE,44,850,-11,-140,48
ThrustSound	EFFECT	NOISE,4,2400,0,0,28
BlastSound	EFFECT	NOISE,22,400,60,0,56
WreckSound	EFFECT	NOISE,70,500,45,300,64

	section	Variables,bss

Stage		ds.l	1
StageFrames	ds.w	1
Ticks		ds.w	1			; frames drawn
Score		ds.w	1			; in tens
HighScore	ds.w	1
Wave		ds.w	1
Lives		ds.w	1
Bombs		ds.w	1
Demonstrating	ds.b	1
		even

	include	"system.i"
	include	"display.i"
	include	"scenery.i"
	include	"panel.i"
	include	"ship.i"
	include	"objects.i"
	include	"creatures.i"
	include	"shapes.i"
	include	"/common/routines.i"
