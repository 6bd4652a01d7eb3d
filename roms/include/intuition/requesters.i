; Requesters.

	ifnd	INTUITION_REQUESTERS_I
INTUITION_REQUESTERS_I	set	1

	include	"graphics/rastport.i"

	STRUCTURE Requester,0
	APTR	rq_OlderRequest
	WORD	rq_LeftEdge
	WORD	rq_TopEdge
	WORD	rq_Width
	WORD	rq_Height
	WORD	rq_RelLeft
	WORD	rq_RelTop
	APTR	rq_ReqGadget
	APTR	rq_ReqBorder
	APTR	rq_ReqText
	WORD	rq_Flags
	UBYTE	rq_BackFill
	BYTE	rq_KludgeFill00
	APTR	rq_ReqLayer
	STRUCT	rq_ReqPad1,32
	APTR	rq_ImageBMap
	APTR	rq_RWindow
	STRUCT	rq_ReqPad2,36
	LABEL	rq_SIZEOF

rq_ReqImage		equ	rq_ReqPad2

; rq_Flags.
POINTREL		equ	1
PREDRAWN		equ	2
NOISYREQ		equ	4
REQOFFWINDOW		equ	$1000
REQACTIVE		equ	$2000
SYSREQUEST		equ	$4000
DEFERREFRESH		equ	$8000
SIMPLEREQ		equ	$10
USEREQIMAGE		equ	$20
NOREQBACKFILL		equ	$40

; The usual fields of AutoRequest's texts.
AUTOFRONTPEN		equ	0
AUTOBACKPEN		equ	1
AUTODRAWMODE		equ	RP_JAM2
AUTOLEFTEDGE		equ	6
AUTOTOPEDGE		equ	3
AUTOITEXTFONT		equ	0
AUTONEXTTEXT		equ	0

	STRUCTURE EasyStruct,0
	ULONG	es_StructSize
	ULONG	es_Flags
	APTR	es_Title
	APTR	es_TextFormat
	APTR	es_GadgetFormat
	LABEL	es_SIZEOF

	endc
