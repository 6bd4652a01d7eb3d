; The built-in ROM: a 256 KB stand-in for Kickstart 1.3, with the common calls of 2.0.
;
; Library functions carry their usual names and registers. Unless its comment says otherwise, any routine may
; change d0, d1, a0 and a1 and keeps the rest.

CUSTOM		equ	$dff000		; before intuition/preferences.i, which would make it a paper size

	include	"exec/exec.i"
	include	"exec/exec_lib.i"
	include	"hardware/custom.i"
	include	"hardware/cia.i"
	include	"hardware/dmabits.i"
	include	"hardware/intbits.i"
	include	"hardware/adkbits.i"
	include	"hardware/blit.i"
	include	"resources/cia_lib.i"
	include	"resources/disk.i"
	include	"resources/disk_lib.i"
	include	"resources/misc.i"
	include	"resources/misc_lib.i"
	include	"resources/potgo.i"
	include	"resources/potgo_lib.i"
	include	"devices/audio.i"
	include	"devices/bootblock.i"
	include	"devices/console_lib.i"
	include	"devices/gameport.i"
	include	"devices/input.i"
	include	"devices/input_lib.i"
	include	"devices/inputevent.i"
	include	"devices/keyboard.i"
	include	"devices/timer.i"
	include	"devices/timer_lib.i"
	include	"devices/trackdisk.i"
	include	"graphics/clip.i"
	include	"graphics/display.i"
	include	"graphics/displayinfo.i"
	include	"graphics/gels.i"
	include	"graphics/gfxbase.i"
	include	"graphics/graphics_lib.i"
	include	"graphics/layers.i"
	include	"graphics/layers_lib.i"
	include	"graphics/regions.i"
	include	"graphics/scale.i"
	include	"graphics/sprite.i"
	include	"graphics/videocontrol.i"
	include	"intuition/intuition.i"
	include	"intuition/intuition_lib.i"
	include	"libraries/configvars.i"
	include	"libraries/diskfont.i"
	include	"libraries/diskfont_lib.i"
	include	"libraries/expansion_lib.i"
	include	"math/mathffp_lib.i"
	include	"utility/hooks.i"
	include	"utility/tagitem.i"
	include	"utility/utility_lib.i"
	include	"dos/dosextens.i"
	include	"dos/dos_lib.i"
	include	"hostcalls.i"
	include	"private.i"

KICKSTART_ENTRY	equ	$d2		; programs reboot by jumping to $FC00D2
FOOTER_SIZE	equ	24
NULL_CALLS	equ	1000		; bytes

	org	ROM_START

RomHeader:
	dc.w	$1111,OPCODE_JMP	; marks a 256 KB ROM; at reset also the stack pointer
	dc.l	ColdStart
	dc.w	0,$ffff
	dc.w	ROM_VERSION,ROM_REVISION,ROM_VERSION,ROM_REVISION
	dc.l	-1
	dc.b	"amiga-ocs built-in ROM",0
	dcb.b	KICKSTART_ENTRY-(*-RomHeader),0

	include	"exec/exec.s"
	include	"utility/utility.s"
	include	"resources/cia.s"
	include	"resources/disk.s"
	include	"resources/misc.s"
	include	"resources/potgo.s"
	include	"devices/common.s"
	include	"devices/timer.s"
	include	"graphics/beam.s"
	include	"devices/keyboard.s"
	include	"devices/gameport.s"
	include	"devices/input.s"
	include	"devices/trackdisk.s"
	include	"devices/drive.s"
	include	"devices/mfm.s"
	include	"devices/audio.s"
	include	"strap.s"
	include	"dos/dos.s"
	include	"expansion.s"
	include	"devices/console.s"
	include	"intuition/intuition.s"

	even
	include	"graphics/graphics.s"
	include	"math/math.s"
	include	"icon/icon.s"
	include	"diskfont/diskfont.s"
	include	"exec/ondemand.s"	; after every ON_DEMAND module

; In the order in which they start. As under 1.3, graphics.library is two links on from exec.library in LibList.
Residents:
	dc.l	ExecResident,UtilityResident,PotgoResident,CiaResident,DiskResident,MiscResident,GraphicsResident
	dc.l	TimerResident,KeyboardResident,GameportResident,InputResident,AudioResident,TrackdiskResident
	dc.l	ExpansionResident,LayersResident,ConsoleResident,IntuitionResident,MathResident,DosResident,StrapResident,0

	dcb.b	BLANK_PLANE-ROM_START-(*-RomHeader),0	; all else must end below it
	dcb.b	ROM_SIZE-FOOTER_SIZE-NULL_CALLS-(*-RomHeader),0

; A call of a library whose base is zero lands here, just below address zero.
NullCalls:
	dcb.w	NULL_CALLS/2,OPCODE_ILLEGAL

RomChecksum:
	dc.l	0			; filled in after assembly
	dc.l	ROM_SIZE
	dc.w	24,25,26,27,28,29,30,31	; the 68000 reads its interrupt vector numbers here
