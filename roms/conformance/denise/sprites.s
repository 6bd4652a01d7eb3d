; Sprites as Denise sees them: arming, position, attachment and priority. No DMA is involved.

	UNIT	Denise,sprites

	PROBE	sprite_starts_one_pixel_after_hstart,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr0,$80,$c001,$a001
	END_COPPER
	SHOW
	PIXELS	LINE,$80,"0jhi000000000000j0"

	PROBE	armed_sprite_shows_on_every_line,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr0,$8f,$8000,0
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"h"
	PIXELS	LINE+WINDOW_LINES-1,$90,"h"

	PROBE	each_sprite_pair_has_its_own_colours,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
n	set	0
	rept	8
	CSPRITE	spr+n*sd_SIZEOF,$8f+n,$8000,0
n	set	n+1
	endr
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"hhllpptt"

	PROBE	sprite_ctl_disarms_and_data_arms,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr0,$90,$8000,0
	CWAIT	LINE+1,0
	CMOVE	spr0+sd_ctl,0
	CWAIT	LINE+2,0
	CMOVE	spr0+sd_datab,$8000,spr0+sd_pos,$90>>1
	CWAIT	LINE+3,0
	CMOVE	spr0+sd_dataa,$8000
	END_COPPER
	SHOW
	PIXELS	LINE,$91,"h"
	PIXELS	LINE+1,$91,"0"
	PIXELS	LINE+2,$91,"0"
	PIXELS	LINE+3,$91,"j"

	PROBE	moved_sprite_shows_twice_in_a_line,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr0,$90,$c000,0
	CWAIT	LINE,$60
	CMOVE	spr0+sd_pos,$100>>1
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"0hh0"
	PIXELS	LINE,$100,"0hh0"

	PROBE	disarming_lets_shifting_pixels_finish,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr0,$c0,$ffff,0
	CWAIT	LINE,$60
	CMOVE	spr0+sd_ctl,0
	END_COPPER
	SHOW
	PIXELS	LINE,$c0,"0hhhhhhhhhhhhhhhh0"

	PROBE	window_clips_sprites,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1,diwstrt,WINDOW_TOP|$91
	CSPRITE	spr0,$88,$ffff,0
	CSPRITE	spr1,$1b8,$ffff,0
	END_COPPER
	SHOW
	PIXELS	LINE,$8f,"00hh"
	PIXELS	LINE,$1bf,"hh00"

	PROBE	no_bpl1dat_write_no_sprites,WINUAE|VAMIGA
	COPPER
	CSPRITE	spr0,$90,$ffff,0
	END_COPPER
	SHOW
	PIXELS	LINE,$91,"0000"

; BPL1DAT arrives in slot $57.
	PROBE	sprites_start_one_pixel_before_the_planes,VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1,ddfstrt,$50
	CSPRITE	spr0,$a8,$ffff,0
	END_COPPER
	SHOW
	PIXELS	LINE,$ae,"00hh"

	PROBE	attached_pair_has_15_colours,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr2,$8f,$5555,$3333
	CSPRITE	spr3,$8f,$0f0f,$00ff,ATTACH
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"0hijklmnopqrstuv"

	PROBE	attached_sprites_keep_their_own_positions,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr2,$8f,$f000,0
	CSPRITE	spr3,$91,$f000,0,ATTACH
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"hhllkk0"

	PROBE	even_sprites_attach_bit_is_ignored,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr0,$8f,$f000,0,ATTACH
	CSPRITE	spr1,$91,0,$f000
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"hhhhii0"

	PROBE	lower_numbered_sprite_is_in_front,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1
	CSPRITE	spr1,$8f,$c000,0
	CSPRITE	spr2,$8f,$f000,0
	CSPRITE	spr6,$8f,$fc00,0
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"hhlltt0"

; FOUR_PAIRS: one pixel of each pair, from X=$90 on.
FOUR_PAIRS macro
	CSPRITE	spr0,$8f,$8000,0
	CSPRITE	spr2,$8f,$4000,0
	CSPRITE	spr4,$8f,$2000,0
	CSPRITE	spr6,$8f,$1000,0
	endm

	PROBE	priority_code_counts_the_pairs_in_front,MANUAL|WINUAE|VAMIGA
	FILL	PLANE1,20*WINDOW_LINES,$ffff
	COPPER
	CMOVE	bplcon0,LORES1
	FOUR_PAIRS
n	set	0
	rept	5
	CWAIT	LINE+n,0
	CMOVE	bplcon2,n<<3
n	set	n+1
	endr
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"1111"
	PIXELS	LINE+1,$90,"h111"
	PIXELS	LINE+2,$90,"hl11"
	PIXELS	LINE+3,$90,"hlp1"
	PIXELS	LINE+4,$90,"hlpt"

	PROBE	each_playfield_has_its_own_priority,MANUAL|WINUAE|VAMIGA
	FILL	PLANE1,20,$ffff
	FILL	PLANE2+40,20,$ffff
	COPPER
	CMOVE	bplcon0,LORES2|DBLPF,bplcon2,3<<3|1
	FOUR_PAIRS
	END_COPPER
	SHOW
	PIXELS	LINE,$90,"h111"
	PIXELS	LINE+1,$90,"hlp9"

	PROBE	sprites_stay_lores_on_a_hires_screen,MANUAL|WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,HIRES1
	CSPRITE	spr0,$8f,$a000,0
	END_COPPER
	SHOW
	HIRES_PIXELS LINE,$90,"hh00hh00"
