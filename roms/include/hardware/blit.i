; The bits of BLTCON0 and BLTCON1, and the node that QBlit takes.

	ifnd	HARDWARE_BLIT_I
HARDWARE_BLIT_I	set	1

	include	"exec/types.i"

	STRUCTURE bltnode,0
	LONG	bn_n
	LONG	bn_function
	BYTE	bn_stat
	BYTE	bn_dummy
	WORD	bn_blitsize
	WORD	bn_beamsync
	LONG	bn_cleanup
	LABEL	bn_SIZEOF

CLEANMEn		equ	6
CLEANME			equ	$40
CLEANUP			equ	$40
HSIZEBITS		equ	6
VSIZEBITS		equ	10
HSIZEMASK		equ	$3f
VSIZEMASK		equ	$3ff
MAXBYTESPERROW		equ	128

ABC			equ	$80
ABNC			equ	$40
ANBC			equ	$20
ANBNC			equ	$10
NABC			equ	8
NABNC			equ	4
NANBC			equ	2
NANBNC			equ	1
A_OR_B			equ	$fc
A_OR_C			equ	$fa
A_XOR_C			equ	$5a
A_TO_D			equ	$f0

BC0B_DEST		equ	8
BC0B_SRCC		equ	9
BC0B_SRCB		equ	10
BC0B_SRCA		equ	11
BC0F_DEST		equ	1<<BC0B_DEST
BC0F_SRCC		equ	1<<BC0B_SRCC
BC0F_SRCB		equ	1<<BC0B_SRCB
BC0F_SRCA		equ	1<<BC0B_SRCA

BC1F_DESC		equ	2
DEST			equ	$100
SRCC			equ	$200
SRCB			equ	$400
SRCA			equ	$800
ASHIFTSHIFT		equ	12
BSHIFTSHIFT		equ	12

LINEMODE		equ	1
FILL_OR			equ	8
FILL_XOR		equ	$10
FILL_CARRYIN		equ	4
ONEDOT			equ	2
OVFLAG			equ	$20
SIGNFLAG		equ	$40
BLITREVERSE		equ	2
SUD			equ	$10
SUL			equ	8
AUL			equ	4

OCTANT1			equ	16
OCTANT2			equ	0
OCTANT3			equ	8
OCTANT4			equ	20
OCTANT5			equ	28
OCTANT6			equ	12
OCTANT7			equ	4
OCTANT8			equ	24

	endc
