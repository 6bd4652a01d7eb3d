; Bugs' measurements and structures. Every module includes this first.

	include	"/common/common.i"

TILE		equ	16			; pixels; creatures are the same size
TILE_SHIFT	equ	4
MAP_COLUMNS	equ	40
MAP_ROWS	equ	30
MAP_WIDTH	equ	MAP_COLUMNS*TILE
MAP_HEIGHT	equ	MAP_ROWS*TILE
CELL_SHIFT	equ	6			; a row of Cells is 64 bytes
MOST_PLACES	equ	4			; burrows, and strawberries

; The game's window is the view of the map with the panel on its right.
VIEW_WIDTH	equ	256
VIEW_HEIGHT	equ	224
PANEL_WIDTH	equ	48
VIEW_LINE	equ	FIRST_LINE+16
VIEW_PIXEL	equ	FIRST_PIXEL+16		; the first word fetched is there to scroll in from
VIEW_COLUMNS	equ	VIEW_WIDTH/TILE+1	; of tiles that can be in sight at once
VIEW_ROWS	equ	VIEW_HEIGHT/TILE+1

; A bitmap is as tall as the map but only a tile wider than what can be seen. A pixel's address follows from its
; place on the map as if the rows were long enough, so a column that comes into sight replaces one that has left.
DEPTH		equ	5
PLANE_BYTES	equ	2*(VIEW_COLUMNS+1)
ROW_BYTES	equ	DEPTH*PLANE_BYTES
BITMAP_BYTES	equ	(MAP_HEIGHT+1)*ROW_BYTES
IMAGE_BYTES	equ	TILE*DEPTH*2
PICTURE_BYTES	equ	2*IMAGE_BYTES		; an image, then its mask

SPRITE_BYTES	equ	4+4*TILE+4		; control words, lines, end
PANEL_SPRITES	equ	2*PANEL_WIDTH/16	; attached pairs
STRIP_BYTES	equ	4+4*VIEW_HEIGHT+4	; one of them
PANEL_BYTES	equ	PANEL_SPRITES*STRIP_BYTES
SPRCTL_ATTACH	equ	$80

; Places in the panel.
RADAR_X		equ	4
RADAR_Y		equ	18
BUTTON_ROWS	equ	15
TEAM_BUTTON_Y	equ	186
QUIT_BUTTON_Y	equ	204

; The palette. Sprites have only the upper half. Lines flip the top plane, which turns grass white or yellow.
GRASS		equ	1			; four shades, dark to light
SOIL		equ	5			; three
WATER		equ	8
RIPPLE		equ	9			; three, which cycle
SAND		equ	12
STONE		equ	13			; two
SHADE		equ	15
UMBER		equ	16
WHITE		equ	17
CREAM		equ	18
YELLOW		equ	19
GOLD		equ	20
PINK		equ	21
RED		equ	22
MAROON		equ	23
BLACK		equ	24
VIOLET		equ	25			; three
MOSS		equ	28
AZURE		equ	29
WOOD		equ	30
PALE		equ	31

; What a cell of the map holds. From CELL_WATER on, nothing can walk there.
CELL_GRASS	equ	0
CELL_PATH	equ	1
CELL_DAISY	equ	2
CELL_BUTTERCUP	equ	3
CELL_PANSY	equ	4
CELL_BURROW	equ	5
CELL_BERRY	equ	6
CELL_HOME	equ	7
CELL_WATER	equ	8
CELL_ROCK	equ	9
CELL_MUSHROOM	equ	10
CELL_BUSH	equ	11
CELL_KINDS	equ	12

; A count, then so many pairs of x and y.
		rsreset
pl_Count	rs.w	1
pl_Points	rs.w	2*MOST_PLACES
pl_SIZEOF	rs.w	0

SIDE		equ	6			; creatures that each side can have on the map
FULL_STAMINA	equ	12
FACINGS		equ	8			; clockwise from north
POSES		equ	2*FACINGS		; two steps of the walk
FRACTION	equ	16			; bits, in un_X and un_Y

		rsreset
un_X		rs.l	1			; of its centre; the first word is whole pixels
un_Y		rs.l	1
un_GoalX	rs.w	1
un_GoalY	rs.w	1
un_Stamina	rs.w	1			; zero if it is dead, or the slot free
un_Selected	rs.b	1
un_Ordered	rs.b	1			; it lets nothing distract it until it is there
un_Foe		rs.l	1			; whom it is after, or zero
un_Facing	rs.w	1
un_Hand		rs.w	1			; which way it turns round an obstacle: 1 or -1
un_Contact	rs.w	1			; in a detour, how far it had to go at its start; just after, below 0
un_Walking	rs.w	1			; it has felt the way that it faces
un_Stride	rs.w	1			; frames walked
un_Clock	rs.w	1
un_Flash	rs.w	1			; frames for which it shows a hit, or lies squashed
un_SIZEOF	rs.w	0

MOST_LINES	equ	4
GAUGES		equ	2+SIDE

; Everything that the display reads exists twice, so that one frame is drawn while the other is shown.
		rsreset
fr_Bitmap	rs.l	1			; the map's pixel 0,0
fr_Column	rs.w	1			; the first tile that it holds
fr_Row		rs.w	1
fr_Bobs		rs.w	1
fr_Lines	rs.w	1
fr_LineEnds	rs.w	MOST_LINES*4
fr_BobPlaces	rs.b	2*SIDE*8		; address, modulo and blit size
fr_Gauges	rs.w	GAUGES			; the values that its panel shows
fr_Moving	rs.l	1			; the part of fr_Copper that changes
fr_Copper	rs.l	96
fr_Pointer	rs.b	2*SPRITE_BYTES
fr_Panel	rs.b	PANEL_BYTES
fr_Behind	rs.b	2*SIDE*2*IMAGE_BYTES	; what the bobs cover
fr_SIZEOF	rs.w	0

; Three boxes for FillBoxes.
BEVEL	macro		; x, y, width, height, colours of the lit edges, the shaded edges and the face
	dc.w	\1,\2,\5,\3,\4
	dc.w	\1+1,\2+1,\6,\3-1,\4-1
	dc.w	\1+1,\2+1,\7,\3-2,\4-2
	endm

; The bits of Buttons and Clicks.
BUTTON_LEFT	equ	0
BUTTON_RIGHT	equ	1

; The front end's menu.
CHOICE_PLAY	equ	0
CHOICE_DEMO	equ	1
CHOICE_EXIT	equ	2

; Outcome.
UNDECIDED	equ	0
WON		equ	1
LOST		equ	2
