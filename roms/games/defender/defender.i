; Defender's measurements and structures.

; A screen is three interleaved planes. A spare word on each side takes whatever of a 16-pixel object hangs over the
; edge, so nothing is ever clipped.
WIDTH		equ	320
HEIGHT		equ	256
DEPTH		equ	3
MARGIN		equ	16
PLANE_BYTES	equ	(MARGIN+WIDTH+MARGIN)/8
ROW_BYTES	equ	DEPTH*PLANE_BYTES

; From the top: the panel, the sky, the mountains and a footer.
SKY_TOP		equ	40
HILLS_TOP	equ	180
HILLS_ROWS	equ	64
FOOTER_TOP	equ	HILLS_TOP+HILLS_ROWS
LOGO_TOP	equ	52
LOGO_ROWS	equ	4*GLYPH_ROWS
TITLE_ROWS	equ	78
MESSAGE_ROWS	equ	40
SUN_RADIUS	equ	40
SUN_ROWS	equ	66
SCANNER_WIDTH	equ	128
SCANNER_ROWS	equ	28
SCANNER_BYTES	equ	(2*SCANNER_WIDTH+16)/8	; in one plane's row of its backdrop

; The sky has all its planes set, so an AND is enough to draw on it.
BLACK		equ	0
RED		equ	1
BLUE		equ	2
YELLOW		equ	3
GREEN		equ	4
WHITE		equ	5
HAZE		equ	6			; far mountains, and the logo
SKY		equ	7

; Places and speeds are in eighths of a pixel, so the world wraps where a word does.
FRACTION	equ	3
PIXEL		equ	1<<FRACTION
WORLD_WIDTH	equ	$10000/PIXEL
CEILING		equ	(SKY_TOP+8)*PIXEL	; the limits of an object's centre
GROUND		equ	(FOOTER_TOP-9)*PIXEL

; A range of mountains is one plane that holds the whole range and then its start again.
FAR_WIDTH	equ	WORLD_WIDTH/4
RIDGE_ROWS	equ	2
RANGE_ROWS	equ	RIDGE_ROWS+HILLS_ROWS
NEAR_BYTES	equ	WORLD_WIDTH/8+MAXBYTESPERROW
FAR_BYTES	equ	FAR_WIDTH/8+MAXBYTESPERROW

MOST_BOMBS	equ	9
HUMANS		equ	10
FLIERS		equ	20			; everything else
HUMAN_BONUS	equ	5
RESCUE_BONUS	equ	50
PHASES		equ	4			; of every animation

; The bits of Controls and Pressed.
CONTROL_UP	equ	0
CONTROL_DOWN	equ	1
CONTROL_FIRE	equ	2
CONTROL_THRUST	equ	3
CONTROL_REVERSE	equ	4
CONTROL_BOMB	equ	5

; An animated picture.
		rsreset
sh_Images	rs.l	PHASES			; each is followed by its mask
sh_Bytes	rs.w	1			; of one image
sh_HalfWidth	rs.w	1
sh_HalfHeight	rs.w	1
sh_Modulo	rs.w	1
sh_BlitSize	rs.w	1
sh_Art		rs.l	1
sh_Words	rs.w	1
sh_Rows		rs.w	1
sh_Step		rs.w	1			; -1 mirrors the art
sh_SIZEOF	rs.w	0

; What objects of one kind share.
		rsreset
kd_Shape	rs.l	1
kd_Blip		rs.w	1			; colour on the scanner, or SKY for none
kd_Score	rs.w	1			; an enemy has one, and only an enemy can be shot
kd_Reach	rs.w	1			; how near to the ship's centre line it is deadly, or 0

		rsreset
ob_Think	rs.l	1			; its routine, or zero in a free slot
ob_Kind		rs.l	1
ob_X		rs.w	1			; of its centre
ob_Y		rs.w	1
ob_DX		rs.w	1
ob_DY		rs.w	1
ob_Age		rs.w	1			; in frames; drives the animation
ob_Altitude	rs.w	1			; where it likes to fly
ob_Partner	rs.l	1			; a lander's human, or a human's lander
ob_SIZEOF	rs.w	0

; The one block of chip memory.
		rsreset
ch_Screens	rs.b	2*HEIGHT*ROW_BYTES
ch_Title	rs.b	TITLE_ROWS*ROW_BYTES
ch_Messages	rs.b	3*MESSAGE_ROWS*ROW_BYTES
ch_Near		rs.b	RANGE_ROWS*NEAR_BYTES
ch_Far		rs.b	RANGE_ROWS*FAR_BYTES
ch_Sun		rs.b	SUN_ROWS*SUN_RADIUS/4
ch_Scanner	rs.b	SCANNER_ROWS*DEPTH*SCANNER_BYTES
ch_Copper	rs.l	32+4*HEIGHT
ch_SIZEOF	rs.w	0

CHIP	macro		; part, address register
	move.l	ChipBlock,\2
	add.l	#\1,\2
	endm
