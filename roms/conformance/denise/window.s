; The display window and the path from the data registers to the screen.

	UNIT	Denise,<window and scrolling>

	PROBE	ddfstrt_38_is_flush_with_the_window,WINUAE|VAMIGA|FSUAE
	PUT	PLANE1,$c3a5,$f00f
	DISPLAY	bplcon0,LORES1
	SCAN	LINE,$81
	BITS	$c3a5

	PROBE	ddfstrt_30_moves_the_picture_16_left,WINUAE|VAMIGA|FSUAE
	PUT	PLANE1,$c3a5,$f00f
	DISPLAY	bplcon0,LORES1,ddfstrt,$30
	SCAN	LINE,$81
	BITS	$f00f

	PROBE	off_grid_fetch_waits_for_the_load_point,WINUAE|VAMIGA|FSUAE
	PUT	PLANE1,$c3a5
	DISPLAY	bplcon0,LORES1,ddfstrt,$3c
	SCAN	LINE,$91
	BITS	$c3a5

	PROBE	scroll_delays_lores_pixels,MANUAL|WINUAE|VAMIGA|FSUAE
	PUT	PLANE1,$c3a5
	DISPLAY	bplcon0,LORES1,bplcon1,$55
	SCAN	LINE,$86
	BITS	$c3a5

	PROBE	scroll_counts_lores_pixels_in_hires,MANUAL|WINUAE|VAMIGA
	PUT	PLANE1,$a500
	DISPLAY	bplcon0,HIRES1,ddfstrt,$3c,bplcon1,$33
	SHOW
	HIRES_PIXELS LINE,$81,"0000001010010100"

	PROBE	hires_scroll_ignores_its_top_bit,WINUAE|VAMIGA
	PUT	PLANE1,$a500
	DISPLAY	bplcon0,HIRES1,ddfstrt,$3c,bplcon1,$99
	SHOW
	HIRES_PIXELS LINE,$81,"0010100101000000"

	PROBE	odd_and_even_planes_scroll_separately,MANUAL|WINUAE|VAMIGA
	PUT	PLANE1,$f000
	PUT	PLANE2,$f000
	DISPLAY	bplcon0,LORES2,bplcon1,$31
	SHOW
	PIXELS	LINE,$81,"01133220"

	PROBE	window_opens_at_diwstrt,MANUAL|WINUAE|VAMIGA
	FILL	PLANE1,20,$ffff
	DISPLAY	bplcon0,LORES1,diwstrt,WINDOW_TOP|$95
	SHOW
	PIXELS	LINE,$93,"0011"

	PROBE	window_closes_at_diwstop,MANUAL|WINUAE|VAMIGA
	FILL	PLANE1,20,$ffff
	DISPLAY	bplcon0,LORES1,diwstop,WINDOW_BOTTOM|$23
	SHOW
	PIXELS	LINE,$121,"1100"

	PROBE	window_spans_its_lines,MANUAL|WINUAE|VAMIGA
	FILL	PLANE1,20*(WINDOW_LINES+1),$ffff
	DISPLAY	bplcon0,LORES1
	SHOW
	PIXELS	LINE-1,$100,"0"
	PIXELS	LINE,$100,"1"
	PIXELS	LINE+WINDOW_LINES-1,$100,"1"
	PIXELS	LINE+WINDOW_LINES,$100,"0"

	PROBE	vertical_stop_below_128_means_past_256,MANUAL|WINUAE|VAMIGA
	FILL	PLANE1,20,$ffff
	DISPLAY	bplcon0,LORES1,bpl1mod,-40,diwstop,$10c1
	SHOW
	PIXELS	$10f,$100,"1"
	PIXELS	$110,$100,"0"

	PROBE	stop_beyond_1c7_leaves_no_side_borders,WINUAE|VAMIGA
	FILL	PLANE1,25*WINDOW_LINES,$ffff
	DISPLAY	bplcon0,LORES1,ddfstrt,$28,ddfstop,$d8,diwstop,WINDOW_BOTTOM|$c8
	SHOW
	PIXELS	LINE+1,$64,"1111"
	PIXELS	LINE+1,$1c4,"1111"

	PROBE	stop_at_1c7_still_closes_the_window,WINUAE|VAMIGA
	FILL	PLANE1,25*WINDOW_LINES,$ffff
	DISPLAY	bplcon0,LORES1,ddfstrt,$28,ddfstop,$d8,diwstop,WINDOW_BOTTOM|$c7
	SHOW
	PIXELS	LINE+1,$7f,"0011"
	PIXELS	LINE+1,$1c5,"110"

	PROBE	start_below_2_never_opens_the_window,WINUAE|VAMIGA
	FILL	PLANE1,20*WINDOW_LINES,$ffff
	DISPLAY	bplcon0,LORES1,diwstrt,WINDOW_TOP|1
	SHOW
	PIXELS	LINE+1,$100,"0000"

; Written in slot $62, X=$C4, the word waits for the load point at X=$D0.
	PROBE	copper_can_feed_bpl1dat,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES2,diwstrt,$f081,diwstop,$f0c1
	CWAIT	LINE,$5c
	CMOVE	bpldat+2,$ff00,bpldat,$f0f0
	END_COPPER
	SHOW
	PIXELS	LINE,$cf,"00333322221111000000"

	PROBE	only_bpl1dat_loads_the_shifters,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES2,diwstrt,$f081,diwstop,$f0c1
	CWAIT	LINE,$60
	CMOVE	bpldat,$f0f0,bpldat+2,$ff00
	END_COPPER
	SHOW
	PIXELS	LINE,$cf,"00111100001111000000"
