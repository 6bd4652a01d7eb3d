; How plane bits become colours.

	UNIT	Denise,<colour modes>

; The first 16 pixels of planes 1 to 4 count from 0 to 15.
CountingPixels:
	PUT	PLANE1,$5555
	PUT	PLANE2,$3333
	PUT	PLANE3,$0f0f
	PUT	PLANE4,$00ff
	rts

	PROBE	five_planes_select_32_colours,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	PUT	PLANE5,$f00f
	DISPLAY	bplcon0,LORES5
	SHOW
	PIXELS	LINE,$81,"ghij456789abstuv"

	PROBE	four_hires_planes_select_16_colours,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	DISPLAY	bplcon0,HIRES4,ddfstrt,$3c
	SHOW
	HIRES_PIXELS LINE,$81,"0123456789abcdef"

	PROBE	plane_6_halves_the_brightness,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	PUT	PLANE6,$f000
	DISPLAY	bplcon0,LORES6
	SHOW
	RGB	LINE,$81,<$002,$777,$711,$162,$46e>

	PROBE	seven_planes_show_the_data_registers,WINUAE|VAMIGA
	bsr.w	CountingPixels
	DISPLAY	bplcon0,LORES7,bpldat+2*4,$3000,bpldat+2*5,$4000
	SHOW
	RGB	LINE,$81,<INK0,$777,$8f0,$08f,$46e>

	PROBE	ham_modifies_blue_red_and_green,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	PUT	PLANE5,$2c00
	PUT	PLANE6,$1c00
	DISPLAY	bplcon0,LORES6|HOLDNMODIFY
	SHOW
	RGB	LINE,$81,<INK0,$fff,$ff2,$3f2,$342,$352,$c4c>

	PROBE	ham_starts_from_colour_0,MANUAL|WINUAE|VAMIGA
	PUT	PLANE4,$8000
	PUT	PLANE6,$8000
	DISPLAY	bplcon0,LORES6|HOLDNMODIFY
	SHOW
	RGB	LINE,$81,<$814>

	PROBE	five_plane_ham_modifies_only_blue,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	PUT	PLANE5,$3000
	PUT	PLANE6,$ffff
	DISPLAY	bplcon0,LORES5|HOLDNMODIFY
	SHOW
	RGB	LINE,$81,<INK0,$fff,$ff2,$ff3>

	PROBE	ham_holds_its_colour_behind_a_sprite,WINUAE|VAMIGA
	PUT	PLANE1,$8000
	PUT	PLANE5,$7fff
	COPPER
	CMOVE	bplcon0,LORES5|HOLDNMODIFY
	CSPRITE	spr0,$82,$8000,0
	END_COPPER
	SHOW
	RGB	LINE,$81,<$fff,$ff0,$f80,$ff0>

	PROBE	playfield_1_is_in_front_by_default,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	DISPLAY	bplcon0,LORES4|DBLPF
	SHOW
	PIXELS	LINE,$81,"01912323a1b12323"

	PROBE	pf2pri_puts_playfield_2_in_front,MANUAL|WINUAE|VAMIGA
	bsr.w	CountingPixels
	DISPLAY	bplcon0,LORES4|DBLPF,bplcon2,PF2PRI|$24
	SHOW
	PIXELS	LINE,$81,"01992399aabbaabb"

	PROBE	six_plane_dual_playfield_has_no_half_brite,MANUAL|WINUAE|VAMIGA
	PUT	PLANE5,$8000
	PUT	PLANE6,$4000
	DISPLAY	bplcon0,LORES6|DBLPF
	SHOW
	PIXELS	LINE,$81,"4c0"

	CITE	<WinUAE 3.6.1>
	PROBE	pf2p_7_shows_playfield_2_as_colour_0,CHANGELOG|VAMIGA
	bsr.w	CountingPixels
	DISPLAY	bplcon0,LORES2|DBLPF,bplcon2,PF2PRI|7<<3
	SHOW
	PIXELS	LINE,$81,"0100"

	PROBE	pf1p_5_shows_playfield_1_as_colour_0,VAMIGA
	bsr.w	CountingPixels
	DISPLAY	bplcon0,LORES2|DBLPF,bplcon2,5
	SHOW
	PIXELS	LINE,$81,"0090"

	PROBE	pf2p_5_makes_plane_5_hide_the_others,WINUAE|VAMIGA
	bsr.w	CountingPixels
	PUT	PLANE5,$0f00
	DISPLAY	bplcon0,LORES5,bplcon2,5<<3
	SHOW
	PIXELS	LINE,$81,"0123gggg89"

; Disputed: in vAmiga plane 6 still halves.
	CITE	<WinUAE 6.0.0>
	PROBE	pf2p_5_ignores_plane_6_too,CHANGELOG|WINUAE
	PUT	PLANE1,$c000
	PUT	PLANE5,$c000
	PUT	PLANE6,$4000
	DISPLAY	bplcon0,LORES6,bplcon2,5<<3
	SHOW
	RGB	LINE,$81,<$ca8,$ca8>

; Disputed: Copperline lets the hidden pixels alter the held colour.
	PROBE	ham_ignores_pixels_left_of_the_window,WINUAE|VAMIGA
	PUT	PLANE1,$ffff
	PUT	PLANE5,$0000,$8000
	DISPLAY	bplcon0,LORES5|HOLDNMODIFY,diwstrt,WINDOW_TOP|$91
	SHOW
	RGB	LINE,$91,<$110>
