; layers.library. It is assembled next to graphics.library, whose routines it calls directly, with GfxBase in a6.

LAYERB_SIMPLE	equ	0		; bits of the low byte of lr_Flags
LAYERB_SUPER	equ	2
LAYERB_UPDATING	equ	4
LAYERB_BACKDROP	equ	6
LAYERB_REFRESH	equ	7
LAYERB_LOST	equ	0		; of the high byte

	STRUCTURE PrivateLayersBase,LIB_SIZE
	APTR	layers_GfxBase
	LABEL	layers_SIZEOF

; A layer's tiles are the ClipRects that cover all of it. lr_ClipRect is those, or what a region leaves of them.
	STRUCTURE PrivateLayer,lr_SIZEOF
	STRUCT	layer_RastPort,rp_SIZEOF
	STRUCT	layer_Damage,rg_SIZEOF
	APTR	layer_Tiles
	WORD	layer_TilesX		; where the tiles have the corner of the layer's contents
	WORD	layer_TilesY
	APTR	layer_NewTiles		; while the layers are being rearranged
	APTR	layer_Clipped
	LABEL	layer_SIZEOF

LayersResident:
	RESIDENT LayersName,NT_LIBRARY,RTF_COLDSTART,64,LayersInit
LayersName:
	dc.b	"layers.library",0
	even

LayersInit:
	lea	LayersTable(pc),a0
	jsr	BuildLibrary
	move.l	IVBLIT+IV_DATA(a6),layers_GfxBase(a0)
	rts

	include	"layers/info.s"
	include	"layers/arrange.s"
	include	"layers/tiles.s"
	include	"layers/damage.s"
	include	"layers/super.s"

LayersTable:
	LIBRARY	LayersName,NT_LIBRARY,layers_SIZEOF,_LVOInstallLayerHook
	FUNCTION InitLayers
	FUNCTION NewLayerInfo
	FUNCTION DisposeLayerInfo
	FUNCTION FattenLayerInfo
	FUNCTION ThinLayerInfo
	FUNCTION LockLayerInfo
	FUNCTION UnlockLayerInfo
	FUNCTION LockLayers
	FUNCTION UnlockLayers
	FUNCTION LockLayer
	FUNCTION UnlockLayer
	FUNCTION WhichLayer
	FUNCTION CreateUpfrontLayer
	FUNCTION CreateBehindLayer
	FUNCTION CreateUpfrontHookLayer
	FUNCTION CreateBehindHookLayer
	FUNCTION DeleteLayer
	FUNCTION UpfrontLayer
	FUNCTION BehindLayer
	FUNCTION MoveLayerInFrontOf
	FUNCTION MoveLayer
	FUNCTION SizeLayer
	FUNCTION MoveSizeLayer
	FUNCTION ScrollLayer
	FUNCTION InstallLayerHook
	FUNCTION InstallClipRegion
	FUNCTION BeginUpdate
	FUNCTION EndUpdate
	FUNCTION SwapBitsRastPortClipRect
	ENDTABLE
