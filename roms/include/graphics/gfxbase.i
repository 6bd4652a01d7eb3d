; The base of graphics.library.

	ifnd	GRAPHICS_GFXBASE_I
GRAPHICS_GFXBASE_I	set	1

	include	"exec/lists.i"
	include	"exec/libraries.i"
	include	"exec/interrupts.i"

	STRUCTURE GfxBase,LIB_SIZE
	APTR	gb_ActiView
	APTR	gb_copinit
	APTR	gb_cia
	APTR	gb_blitter
	APTR	gb_LOFlist
	APTR	gb_SHFlist
	APTR	gb_blthd
	APTR	gb_blttl
	APTR	gb_bsblthd
	APTR	gb_bsblttl
	STRUCT	gb_vbsrv,IS_SIZE
	STRUCT	gb_timsrv,IS_SIZE
	STRUCT	gb_bltsrv,IS_SIZE
	STRUCT	gb_TextFonts,LH_SIZE
	APTR	gb_DefaultFont
	UWORD	gb_Modes
	BYTE	gb_VBlank
	BYTE	gb_Debug
	UWORD	gb_BeamSync
	WORD	gb_system_bplcon0
	BYTE	gb_SpriteReserved
	BYTE	gb_bytereserved
	WORD	gb_Flags
	WORD	gb_BlitLock
	WORD	gb_BlitNest
	STRUCT	gb_BlitWaitQ,LH_SIZE
	APTR	gb_BlitOwner
	STRUCT	gb_TOF_WaitQ,LH_SIZE
	WORD	gb_DisplayFlags
	APTR	gb_SimpleSprites
	WORD	gb_MaxDisplayRow
	WORD	gb_MaxDisplayColumn
	WORD	gb_NormalDisplayRows
	WORD	gb_NormalDisplayColumns
	WORD	gb_NormalDPMX
	WORD	gb_NormalDPMY
	APTR	gb_LastChanceMemory
	APTR	gb_LCMptr
	WORD	gb_MicrosPerLine
	WORD	gb_MinDisplayColumn
	UBYTE	gb_ChipRevBits0
	UBYTE	gb_MemType
	STRUCT	gb_crb_reserved,4
	STRUCT	gb_monitor_id,2
	STRUCT	gb_hedley,4*8
	STRUCT	gb_hedley_sprites,4*8
	STRUCT	gb_hedley_sprites1,4*8
	WORD	gb_hedley_count
	WORD	gb_hedley_flags
	WORD	gb_hedley_tmp
	APTR	gb_hash_table
	UWORD	gb_current_tot_rows
	UWORD	gb_current_tot_cclks
	UBYTE	gb_hedley_hint
	UBYTE	gb_hedley_hint2
	STRUCT	gb_nreserved,4*4
	APTR	gb_a2024_sync_raster
	UWORD	gb_control_delta_pal
	UWORD	gb_control_delta_ntsc
	APTR	gb_current_monitor
	STRUCT	gb_MonitorList,LH_SIZE
	APTR	gb_default_monitor
	APTR	gb_MonitorListSemaphore
	APTR	gb_DisplayInfoDataBase
	WORD	gb_TopLine
	APTR	gb_ActiViewCprSemaphore
	APTR	gb_UtilBase
	APTR	gb_ExecBase
	LABEL	gb_SIZE

; gb_DisplayFlags and gb_ChipRevBits0.
NTSCn			equ	0
NTSC			equ	1
GENLOCn			equ	1
GENLOC			equ	2
PALn			equ	2
PAL			equ	4

	BITDEF	GFX,BIG_BLITS,0
	BITDEF	GFX,HR_AGNUS,0
	BITDEF	GFX,HR_DENISE,1
	BITDEF	GFX,AA_ALICE,2
	BITDEF	GFX,AA_LISA,3

GRAPHICSNAME	macro
	dc.b	'graphics.library',0
	endm

; gb_Flags.
OWNBLITTERn		equ	0
QBOWNERn		equ	1
QBOWNER			equ	2
BLITMSG_FAULTn		equ	2
BLITMSG_FAULT		equ	4

gb_reserved		equ	gb_ChipRevBits0
gb_UtilityBase		equ	gb_UtilBase

	endc
