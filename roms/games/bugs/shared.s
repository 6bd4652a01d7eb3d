; The routines that both games use, as a module.

	opt	l+
	idnt	shared
	include	"bugs.i"

	xdef	ConvertArt,CopperCopy,CopperPointers,CopperWait,DrawLine,FillBox,FillBoxes,Hush,InitFont,Keys
	xdef	NoteKey,PlaySound,PrintLarge,PrintNumber,PrintPage,Random,SetInks,StartSound,StopSound
	xdef	UpdateSound

	include	"/common/routines.i"
