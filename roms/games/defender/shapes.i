; The pictures. Each is converted once for every phase of its animation, with other inks:
;   1 2 3 4  lamps, which light in turn       p q  shown in even and in odd phases
;   A B C D  rings, which appear in turn

	section	Code,code

MakeShapes:
	lea	ShapeInks,a0
	bsr	SetInks
	lea	ShapeBits,a1
	moveq	#0,d7
.phase	lea	PhaseInks,a0
	move.l	(a0,d7.w),a0
	bsr	SetInks
	lea	Shapes,a3
.shape	move.l	a1,sh_Images(a3,d7.w)
	move.l	a1,a2
	add.w	sh_Bytes(a3),a2
	move.l	sh_Art(a3),a0
	movem.w	sh_Words(a3),d0-d1/d3
	moveq	#DEPTH,d2
	move.w	d0,d4
	lsl.w	#4,d4
	bsr	ConvertArt
	move.l	a2,a1
	add.w	sh_Bytes(a3),a1
	lea	sh_SIZEOF(a3),a3
	cmp.l	#ShapesEnd,a3
	bne.s	.shape
	addq.w	#4,d7
	cmp.w	#4*PHASES,d7
	bne.s	.phase
	rts

	section	Data,data

SHAPE_BYTES set	0

SHAPE	macro		; art, words, rows, 1 or -1 to mirror
	dcb.l	PHASES,0
	dc.w	2*\2*\3*DEPTH,8*\2,\3/2,PLANE_BYTES-2*(\2+1),(\3*DEPTH)<<HSIZEBITS|(\2+1)
	dc.l	\1+(16*\2-1)*(1-(\4))/2
	dc.w	\2,\3,\4
SHAPE_BYTES set	SHAPE_BYTES+PHASES*2*2*\2*\3*DEPTH
	endm

Shapes
ShipShapes	SHAPE	ShipArt,2,11,1
		SHAPE	FlameArt,1,7,1
		SHAPE	ShipArt,2,11,-1
		SHAPE	FlameArt,1,7,-1
LanderShape	SHAPE	LanderArt,1,14,1
MutantShape	SHAPE	MutantArt,1,14,1
BomberShape	SHAPE	BomberArt,1,11,1
HumanShape	SHAPE	HumanArt,1,12,1
ShotShape	SHAPE	ShotArt,1,3,1
MineShape	SHAPE	MineArt,1,5,1
BlastShape	SHAPE	BlastArt,1,15,1
ShapesEnd

PhaseInks	dc.l	.first,.second,.third,.fourth
.first	dc.b	"1",OPAQUE+YELLOW,"2",OPAQUE+RED,"3",OPAQUE+RED,"4",OPAQUE+RED,"p",OPAQUE+WHITE,"q",0
	dc.b	"A",OPAQUE+WHITE,"B",OPAQUE+YELLOW,"C",0,"D",0,0
.second	dc.b	"1",OPAQUE+RED,"2",OPAQUE+YELLOW,"p",0,"q",OPAQUE+WHITE
	dc.b	"B",OPAQUE+WHITE,"C",OPAQUE+YELLOW,"D",OPAQUE+RED,0
.third	dc.b	"2",OPAQUE+RED,"3",OPAQUE+YELLOW,"p",OPAQUE+WHITE,"q",0
	dc.b	"A",0,"B",OPAQUE+RED,"D",OPAQUE+YELLOW,0
.fourth	dc.b	"3",OPAQUE+RED,"4",OPAQUE+YELLOW,"p",0,"q",OPAQUE+WHITE
	dc.b	"B",0,"C",0,"D",OPAQUE+RED,0

ShapeInks
	dc.b	"k",OPAQUE+BLACK,"r",OPAQUE+RED,"b",OPAQUE+BLUE,"y",OPAQUE+YELLOW,"g",OPAQUE+GREEN,"w",OPAQUE+WHITE,0

ShipArt	dc.b	".rww............................"
	dc.b	".krww..........................."
	dc.b	"..krwww.......kkkkk............."
	dc.b	"..kwwwwwk...kkbbwwbkk..........."
	dc.b	"kbbwwwwwwwwwwbbbbbwbbwkk........"
	dc.b	"1bwwwwwwwwwwwwbbbbbbwwwwwwwk...."
	dc.b	"3bwrrrrrrrrrwwwwwwwwwwwwwwwwwwrr"
	dc.b	"kbbbbwwwwwwrrrrrrrwwwwbbbbbbkk.."
	dc.b	"..kkbbwwwwwwwbbbbbbbbbkkkk......"
	dc.b	"...rwwwwwbbkkkkkkk.............."
	dc.b	"..rrbbbbkk......................"

FlameArt
	dc.b	"................"
	dc.b	"...........rrrr."
	dc.b	"......DDrrr1yyyy"
	dc.b	"DDCCrr13yyyyywww"
	dc.b	"...DDCrrr24yyyww"
	dc.b	".........rrrr3yy"
	dc.b	"..............r."

LanderArt
	dc.b	"......kkkk......"
	dc.b	"....kkggggkk...."
	dc.b	"...kggwwggggk..."
	dc.b	"..kggwgggggggk.."
	dc.b	"..kggkkggkkggk.."
	dc.b	".kgggkyggkygggk."
	dc.b	"kggggggggggggggk"
	dc.b	"k11k22k33k44k11k"
	dc.b	"kggggggggggggggk"
	dc.b	".kkgkkkggkkkgkk."
	dc.b	"..kgk.kggk.kgk.."
	dc.b	".kgk..kggk..kgk."
	dc.b	"kgk....kk....kgk"
	dc.b	"ggg..........ggg"

MutantArt
	dc.b	".p....kkkk....q."
	dc.b	"..r.kkrrrrkk.r.."
	dc.b	"...rrrwwrrrrr..."
	dc.b	"..krrwrrrrrrrk.."
	dc.b	"..krwwkrrkwwrk.."
	dc.b	".krrrwwrrwwrrrk."
	dc.b	"krrrrrrrrrrrrrrk"
	dc.b	"kb1bb3bb1bb3bb1k"
	dc.b	"krrkwkwkkwkwkrrk"
	dc.b	".kkrkkkrrkkkrkk."
	dc.b	"..krk.krrk.krk.."
	dc.b	".krk..krrk..krk."
	dc.b	".qrp...pq...qrp."
	dc.b	"q..p........q..p"

BomberArt
	dc.b	".......pq......."
	dc.b	"......kbbk......"
	dc.b	"....kkbwwbkk...."
	dc.b	"..kkbbwbbbbbkk.."
	dc.b	".kbbbbk12kbbbbk."
	dc.b	"wwwwwk1122kwwwww"
	dc.b	"kbbbbk4433kbbbbk"
	dc.b	".kkbbbk43kbbbkk."
	dc.b	"...kkbbbbbbkk..."
	dc.b	".....kkbbkk....."
	dc.b	".......qp......."

HumanArt
	dc.b	".......ww......."
	dc.b	"......wyyw......"
	dc.b	"......wyyw......"
	dc.b	".......ww......."
	dc.b	".....bbbbbb....."
	dc.b	"....b.bbbb.b...."
	dc.b	"....w.bbbb.w...."
	dc.b	"......rrrr......"
	dc.b	"......bbbb......"
	dc.b	"......b..b......"
	dc.b	"......b..b......"
	dc.b	".....pw..wq....."

ShotArt	dc.b	".......ww......."
	dc.b	"......w13w......"
	dc.b	".......ww......."

MineArt	dc.b	".....p.qq.p....."
	dc.b	"......w12w......"
	dc.b	".....q1kk3q....."
	dc.b	"......w43w......"
	dc.b	".....p.qq.p....."

BlastArt
	dc.b	".......D....D..."
	dc.b	"..D..DDCDD.D...."
	dc.b	"...DDCCCCCDD...."
	dc.b	"..DDCCCBCCCCD..."
	dc.b	"..DCCBBBBBCCDD.."
	dc.b	".DCCBBBAABBCCD.."
	dc.b	".DCCBBAAAABBCCD."
	dc.b	"DCCBBAAAAAABCCDD"
	dc.b	".DCCBBAAAABBCCD."
	dc.b	"..DCCBBAABBBCD.."
	dc.b	"..DDCCBBBBBCCD.."
	dc.b	"...DCCCCBCCCD..."
	dc.b	"...DDDCCCCDDD..."
	dc.b	"..D...DDCD...D.."
	dc.b	"........D......."
	even

	section	ChipSpace,bss_c

ShapeBits	ds.b	SHAPE_BYTES
