; The user's settings, as DEVS:system-configuration holds them.

	ifnd	INTUITION_PREFERENCES_I
INTUITION_PREFERENCES_I	set	1

	include	"devices/timer.i"

POINTERSIZE		equ	(1+16+1)*2
FILENAME_SIZE		equ	30

	STRUCTURE Preferences,0
	BYTE	pf_FontHeight
	BYTE	pf_PrinterPort
	WORD	pf_BaudRate
	STRUCT	pf_KeyRptSpeed,TV_SIZE
	STRUCT	pf_KeyRptDelay,TV_SIZE
	STRUCT	pf_DoubleClick,TV_SIZE
	STRUCT	pf_PointerMatrix,POINTERSIZE*2
	BYTE	pf_XOffset
	BYTE	pf_YOffset
	WORD	pf_color17
	WORD	pf_color18
	WORD	pf_color19
	WORD	pf_PointerTicks
	WORD	pf_color0
	WORD	pf_color1
	WORD	pf_color2
	WORD	pf_color3
	BYTE	pf_ViewXOffset
	BYTE	pf_ViewYOffset
	WORD	pf_ViewInitX
	WORD	pf_ViewInitY
	BOOL	EnableCLI
	WORD	pf_PrinterType
	STRUCT	pf_PrinterFilename,FILENAME_SIZE
	WORD	pf_PrintPitch
	WORD	pf_PrintQuality
	WORD	pf_PrintSpacing
	WORD	pf_PrintLeftMargin
	WORD	pf_PrintRightMargin
	WORD	pf_PrintImage
	WORD	pf_PrintAspect
	WORD	pf_PrintShade
	WORD	pf_PrintThreshold
	WORD	pf_PaperSize
	WORD	pf_PaperLength
	WORD	pf_PaperType
	BYTE	pf_SerRWBits
	BYTE	pf_SerStopBuf
	BYTE	pf_SerParShk
	BYTE	pf_LaceWB
	STRUCT	pf_WorkName,FILENAME_SIZE
	BYTE	pf_RowSizeChange
	BYTE	pf_ColumnSizeChange
	UWORD	pf_PrintFlags
	WORD	pf_PrintMaxWidth
	UWORD	pf_PrintMaxHeight
	UBYTE	pf_PrintDensity
	UBYTE	pf_PrintXOffset
	UWORD	pf_wb_Width
	UWORD	pf_wb_Height
	UBYTE	pf_wb_Depth
	UBYTE	pf_ext_size
	LABEL	pf_SIZEOF

pf_EnableCLI		equ	EnableCLI

; pf_FontHeight and pf_LaceWB.
TOPAZ_EIGHTY		equ	8
TOPAZ_SIXTY		equ	9
LACEWB			equ	1

; The serial port: its speed, its buffer, and the halves of pf_SerRWBits, pf_SerStopBuf and pf_SerParShk.
BAUD_110		equ	0
BAUD_300		equ	1
BAUD_1200		equ	2
BAUD_2400		equ	3
BAUD_4800		equ	4
BAUD_9600		equ	5
BAUD_19200		equ	6
BAUD_MIDI		equ	7

SBUF_512		equ	0
SBUF_1024		equ	1
SBUF_2048		equ	2
SBUF_4096		equ	3
SBUF_8000		equ	4
SBUF_16000		equ	5

SREAD_BITS		equ	$f0
SWRITE_BITS		equ	$f
SSTOP_BITS		equ	$f0
SBUFSIZE_BITS		equ	$f
SPARITY_BITS		equ	$f0
SHSHAKE_BITS		equ	$f
SPARITY_NONE		equ	0
SPARITY_EVEN		equ	1
SPARITY_ODD		equ	2
SHSHAKE_XON		equ	0
SHSHAKE_RTS		equ	1
SHSHAKE_NONE		equ	2
SPARITY_MARK		equ	3
SPARITY_SPACE		equ	4

; pf_PrinterPort and pf_PrinterType.
PARALLEL_PRINTER	equ	0
SERIAL_PRINTER		equ	1

CUSTOM_NAME		equ	0
ALPHA_P_101		equ	1
BROTHER_15XL		equ	2
CBM_MPS1000		equ	3
DIAB_630		equ	4
DIAB_ADV_D25		equ	5
DIAB_C_150		equ	6
EPSON			equ	7
EPSON_JX_80		equ	8
OKIMATE_20		equ	9
QUME_LP_20		equ	$a
HP_LASERJET		equ	$b
HP_LASERJET_PLUS	equ	$c

; Paper. Many programs have a CUSTOM of their own, for the chips.
FANFOLD			equ	0
SINGLE			equ	$80
US_LETTER		equ	0
US_LEGAL		equ	$10
N_TRACTOR		equ	$20
W_TRACTOR		equ	$30
EURO_A0			equ	$50
EURO_A1			equ	$60
EURO_A2			equ	$70
EURO_A3			equ	$80
EURO_A4			equ	$90
EURO_A5			equ	$a0
EURO_A6			equ	$b0
EURO_A7			equ	$c0
EURO_A8			equ	$d0
	ifnd	CUSTOM
CUSTOM			equ	$40
	endc

; Printing text.
PICA			equ	0
ELITE			equ	$400
FINE			equ	$800
DRAFT			equ	0
LETTER			equ	$100
SIX_LPI			equ	0
EIGHT_LPI		equ	$200

; Printing pictures.
IMAGE_POSITIVE		equ	0
IMAGE_NEGATIVE		equ	1
ASPECT_HORIZ		equ	0
ASPECT_VERT		equ	1
SHADE_BW		equ	0
SHADE_GREYSCALE		equ	1
SHADE_COLOR		equ	2

; pf_PrintFlags.
CORRECT_RED		equ	1
CORRECT_GREEN		equ	2
CORRECT_BLUE		equ	4
CENTER_IMAGE		equ	8
IGNORE_DIMENSIONS	equ	0
BOUNDED_DIMENSIONS	equ	$10
ABSOLUTE_DIMENSIONS	equ	$20
PIXEL_DIMENSIONS	equ	$40
MULTIPLY_DIMENSIONS	equ	$80
INTEGER_SCALING		equ	$100
ORDERED_DITHERING	equ	0
HALFTONE_DITHERING	equ	$200
FLOYD_DITHERING		equ	$400
ANTI_ALIAS		equ	$800
GREY_SCALE2		equ	$1000
CORRECT_RGB_MASK	equ	7
DIMENSIONS_MASK		equ	240
DITHERING_MASK		equ	1536

	endc
