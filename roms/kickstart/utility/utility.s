; utility.library. Only the named objects and GetUniqueID need a6.

	include	"utility/date.i"
	include	"utility/name.i"
	include	"utility/pack.i"

	include	"utility/arithmetic.s"
	include	"utility/letters.s"
	include	"utility/tags.s"
	include	"utility/packing.s"
	include	"utility/dates.s"
	include	"utility/names.s"

	STRUCTURE PrivateUtilityBase,LIB_SIZE
	STRUCT	utility_Names,space_SIZEOF
	ULONG	utility_LastId
	LABEL	utility_SIZEOF

UtilityResident:
	RESIDENT UtilityName,NT_LIBRARY,RTF_COLDSTART,103,UtilityInit
UtilityName:
	dc.b	"utility.library",0
	even

UtilityInit:
	lea	.table(pc),a0
	bsr	BuildLibrary
	lea	utility_Names(a0),a0
	move.w	#NSF_NODUPS,space_Flags(a0)
	bra	InitList

.table	LIBRARY	UtilityName,NT_LIBRARY,utility_SIZEOF,_LVOGetUniqueID
	FUNCTION FindTagItem
	FUNCTION GetTagData
	FUNCTION PackBoolTags
	FUNCTION NextTagItem
	FUNCTION FilterTagChanges
	FUNCTION MapTags
	FUNCTION AllocateTagItems
	FUNCTION CloneTagItems
	FUNCTION FreeTagItems
	FUNCTION RefreshTagItemClones
	FUNCTION TagInArray
	FUNCTION FilterTagItems
	FUNCTION CallHookPkt
	FUNCTION Amiga2Date
	FUNCTION Date2Amiga
	FUNCTION CheckDate
	FUNCTION SMult32,UMult32
	FUNCTION UMult32
	FUNCTION SDivMod32
	FUNCTION UDivMod32
	FUNCTION Stricmp
	FUNCTION Strnicmp
	FUNCTION ToUpper
	FUNCTION ToLower
	FUNCTION ApplyTagChanges
	FUNCTION SMult64
	FUNCTION UMult64
	FUNCTION PackStructureTags
	FUNCTION UnpackStructureTags
	FUNCTION AddNamedObject
	FUNCTION AllocNamedObjectA
	FUNCTION AttemptRemNamedObject
	FUNCTION FindNamedObject
	FUNCTION FreeNamedObject,FreeTagItems
	FUNCTION NamedObjectName
	FUNCTION ReleaseNamedObject
	FUNCTION RemNamedObject
	FUNCTION GetUniqueID
	ENDTABLE

CallHookPkt:
	move.l	h_Entry(a0),-(sp)
	rts

GetUniqueID:
	LOCK
	addq.l	#1,utility_LastId(a6)
	move.l	utility_LastId(a6),d0
	bra	UnlockInterrupts
