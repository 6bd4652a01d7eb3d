; icon.library. Its obsolete WBObject functions are not there.

	include	"workbench/workbench.i"
	include	"workbench/icon_lib.i"

	STRUCTURE PrivateIconBase,LIB_SIZE
	APTR	icon_Dos
	LABEL	icon_SIZEOF

IconName:
	ICONNAME
	even

	ON_DEMAND
	LIBRARY	IconName,NT_LIBRARY,icon_SIZEOF,_LVODeleteDiskObject
	VECTOR	LIB_OPEN,IconOpen
	FUNCTION GetIcon
	FUNCTION PutIcon,PutDiskObject
	FUNCTION FreeFreeList
	FUNCTION AddFreeList
	FUNCTION GetDiskObject
	FUNCTION PutDiskObject
	FUNCTION FreeDiskObject
	FUNCTION FindToolType
	FUNCTION MatchToolValue
	FUNCTION BumpRevision
	FUNCTION GetDefDiskObject
	FUNCTION PutDefDiskObject
	FUNCTION GetDiskObjectNew
	FUNCTION DeleteDiskObject
	ENDTABLE

; It does not open before DOS has started.
IconOpen:
	lea	DosName,a1
	EXEC	OldOpenLibrary
	move.l	d0,icon_Dos(a6)
	beq.s	.done
	jmp	CountOpen
.done	rts

ICON_DOS	macro		; function of dos.library; keeps a6
	LINKLIB	_LVO\1,icon_Dos(a6)
	endm

	include	"icon/freelists.s"
	include	"icon/files.s"
	include	"icon/defaults.s"
	include	"icon/text.s"
