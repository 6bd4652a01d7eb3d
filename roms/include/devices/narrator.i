; narrator.device, which speaks phonemes.

	ifnd	DEVICES_NARRATOR_I
DEVICES_NARRATOR_I	set	1

	include	"exec/io.i"

	STRUCTURE NDI,IOSTD_SIZE
	UWORD	NDI_RATE
	UWORD	NDI_PITCH
	UWORD	NDI_MODE
	UWORD	NDI_SEX
	APTR	NDI_CHMASKS
	UWORD	NDI_NUMMASKS
	UWORD	NDI_VOLUME
	UWORD	NDI_SAMPFREQ
	UBYTE	NDI_MOUTHS
	UBYTE	NDI_CHANMASK
	UBYTE	NDI_NUMCHAN
	UBYTE	NDI_PAD
	LABEL	NDI_SIZE

	STRUCTURE MRB,NDI_SIZE
	UBYTE	MRB_WIDTH
	UBYTE	MRB_HEIGHT
	UBYTE	MRB_SHAPE
	UBYTE	MRB_PAD
	LABEL	MRB_SIZE

; The voice: its choices, limits and defaults.
NATURALF0		equ	0
ROBOTICF0		equ	1
MALE			equ	0
FEMALE			equ	1

MINRATE			equ	40
MAXRATE			equ	400
MINPITCH		equ	65
MAXPITCH		equ	320
MINFREQ			equ	5000
MAXFREQ			equ	28000
MINVOL			equ	0
MAXVOL			equ	64

DEFPITCH		equ	110
DEFRATE			equ	150
DEFVOL			equ	64
DEFFREQ			equ	22200
DEFSEX			equ	MALE
DEFMODE			equ	NATURALF0

; Errors.
ND_NotUsed		equ	-1
ND_NoMem		equ	-2
ND_NoAudLib		equ	-3
ND_MakeBad		equ	-4
ND_UnitErr		equ	-5
ND_CantAlloc		equ	-6
ND_Unimpl		equ	-7
ND_NoWrite		equ	-8
ND_Expunged		equ	-9
ND_PhonErr		equ	-20
ND_RateErr		equ	-21
ND_PitchErr		equ	-22
ND_SexErr		equ	-23
ND_ModeErr		equ	-24
ND_FreqErr		equ	-25
ND_VolErr		equ	-26

	endc
