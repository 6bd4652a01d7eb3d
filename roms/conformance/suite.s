; The chipset conformance suite.
;
; One image serves as a disk and as a ROM: its first kilobyte holds the two loaders, and everything
; after that runs in chip RAM at the address that is also its offset in the image.

	include	"exec/exec_lib.i"
	include	"exec/io.i"
	include	"exec/memory.i"
	include	"graphics/display.i"
	include	"hardware/adkbits.i"
	include	"hardware/blit.i"
	include	"hardware/cia.i"
	include	"hardware/custom.i"
	include	"hardware/dmabits.i"
	include	"hardware/intbits.i"

	include	"harness/layout.i"
	include	"harness/probe.i"
	include	"harness/measure.i"

	org	0

	include	"harness/boot.s"
	include	"harness/main.s"
	include	"harness/reset.s"
	include	"harness/measure.s"
	include	"harness/report.s"

	include	"agnus/beam.s"
	include	"agnus/slots.s"
	include	"agnus/fetch.s"
	include	"agnus/copper.s"
	include	"agnus/blitter_timing.s"
	include	"agnus/blitter_data.s"
	include	"agnus/sprite_dma.s"
	include	"denise/window.s"
	include	"denise/write_delays.s"
	include	"denise/sprites.s"
	include	"denise/collisions.s"
	include	"denise/modes.s"
	include	"cpu/bus.s"
	include	"paula/interrupts.s"
	include	"paula/audio.s"
	include	"paula/disk.s"
	include	"paula/ports.s"
	include	"paula/serial.s"
	include	"cia/timers.s"
	include	"cia/tod.s"
	include	"cia/keyboard.s"

	END_OF_PROBES

	align	9			; a whole number of sectors
ImageEnd:
