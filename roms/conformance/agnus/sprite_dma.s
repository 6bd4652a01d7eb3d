; Sprite DMA: the vertical comparisons, reuse, and slots lost to bitplanes.

	UNIT	Agnus,<sprite DMA>

; DMA_SPRITE number: copper instructions that feed that sprite from .sprite, over one empty plane.
DMA_SPRITE macro
	CPOINTER sprpt+4*\1,.sprite
	CMOVE	bplcon0,LORES1,dmacon,ON|DMAF_SPRITE
	endm

	PROBE	sprite_shows_from_vstart_to_before_vstop,MANUAL|WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 0
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE+1,LINE+3,$8f
	dc.w	$c000,$a000,$3000,$5000,0,0
	PIXELS	LINE,$90,"0000"
	PIXELS	LINE+1,$90,"jhi0"
	PIXELS	LINE+2,$90,"0ihj"
	PIXELS	LINE+3,$90,"0000"

	PROBE	sprite_channel_is_reused_after_a_gap_line,MANUAL|WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 0
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	$c000,0
	SPRITE	LINE+2,LINE+3,$91
	dc.w	0,$c000,0,0
	PIXELS	LINE,$90,"hh00"
	PIXELS	LINE+1,$90,"0000"
	PIXELS	LINE+2,$90,"00ii"

	PROBE	sprite_data_can_start_on_line_26,WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 0
	CMOVE	diwstrt,26<<8|$81,diwstop,WINDOW_BOTTOM|$c1,bpl1mod,-40
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	26,27,$8f
	dc.w	$c000,0,0,0
	PIXELS	26,$90,"hh00"

	PROBE	sprite_lines_have_a_ninth_bit,MANUAL|WINUAE|VAMIGA|FSUAE
	COPPER
	DMA_SPRITE 0
	END_COPPER
	SLOT_MAP 270,$14
	SLOT_MAP 270-256+16,$14
	rts
.sprite:
	SPRITE	270,271,$8f
	dc.w	0,0,0,0
	BITS	%0101000000000000,0

; Stop wins, so the next two words are taken as control words.
	PROBE	sprite_with_vstart_equal_to_vstop_is_skipped,WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 0
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE,LINE,$8f
	SPRITE	LINE+2,LINE+3,$8f
	dc.w	$c000,0,0,0
	PIXELS	LINE,$90,"0000"
	PIXELS	LINE+2,$90,"hh00"

	PROBE	copper_can_set_a_sprites_vertical_range,WINUAE|VAMIGA
	COPPER
	CMOVE	bplcon0,LORES1,dmacon,ON|DMAF_SPRITE
	CWAIT	100,$40
	CPOINTER sprpt,.sprite
	CMOVE	spr0+sd_pos,LINE<<8|$48,spr0+sd_ctl,(LINE+1)<<8
	END_COPPER
	SHOW
	rts
.sprite:
	dc.w	$c000,0,0,0
	PIXELS	LINE,$90,"0hh0"
	PIXELS	LINE+1,$90,"0000"

	PROBE	sprite_pointer_is_never_reloaded,MANUAL|WINUAE|VAMIGA|FSUAE
	FILL	PLANE1,3*20*WINDOW_LINES,$ffff
	POKE	bplcon0,LORES1,clxcon,ENBP1|MVBP1
	move.l	#.sprite,sprpt(a6)
	FRAMES	1
	POKE	dmacon,ON|DMAF_SPRITE
	tst.w	clxdat(a6)
	TO_LINE	250
	LOG	clxdat,CLX_ODD_SPR0
	LOG_COLLISIONS CLX_ODD_SPR0
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	$c000,0,0,0,0,0
	WORDS	CLX_ODD_SPR0,0

	CITE	<WinUAE 3.1.0, on real machines>
	PROBE	no_sprite_dma_on_the_fields_last_line,HARDWARE|WINUAE|VAMIGA|FSUAE
	COPPER
	DMA_SPRITE 0
	END_COPPER
	SLOT_MAP 311,$14
	SLOT_MAP 312,$14
	rts
.sprite:
	SPRITE	311,320,$8f
	dc.w	0,0,0,0,0,0
	BITS	%0101000000000000,0

; EARLY_FETCH sprite,DDFSTRT: the slots from $28 on, with that sprite showing and one plane.
EARLY_FETCH macro
	COPPER
	DMA_SPRITE \1
	CMOVE	ddfstrt,\2
	END_COPPER
	SLOT_MAP LINE,$28
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	0,0,0,0
	endm

	PROBE	ddfstrt_38_leaves_sprite_7_alone,MANUAL|WINUAE|VAMIGA|FSUAE
	EARLY_FETCH 7,$38
	BITS	%0000000001010000

	PROBE	ddfstrt_34_costs_sprite_7_one_slot,WINUAE|VAMIGA|FSUAE
	EARLY_FETCH 7,$34
	BITS	%0000000001000000

	PROBE	ddfstrt_30_costs_sprite_7_both_slots,MANUAL|WINUAE|VAMIGA|FSUAE
	EARLY_FETCH 7,$30
	BITS	%0000000000000001

	PROBE	ddfstrt_30_costs_sprite_6_one_slot,WINUAE|VAMIGA|FSUAE
	EARLY_FETCH 6,$30
	BITS	%0000010000000001

	PROBE	sprite_cut_off_by_an_early_fetch_vanishes,MANUAL|WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 7
	CPOINTER sprpt+4*5,.other
	CMOVE	ddfstrt,$30
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	$c000,0,0,0
.other:	SPRITE	LINE,LINE+1,$91
	dc.w	$c000,0,0,0
	PIXELS	LINE,$90,"00pp"

; Sprite 3 has slots $21 and $23. LATE_ENABLE turns sprite DMA on in slot \1.
LATE_ENABLE macro
	COPPER
	DMA_SPRITE 3
	CWAIT	100,$40
	CMOVE	dmacon,DMAF_SPRITE
	CWAIT	LINE,(\1)-2
	CMOVE	dmacon,ON|DMAF_SPRITE
	END_COPPER
	SLOT_MAP LINE,$1c
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	0,0,0,0
	endm

	PROBE	sprite_dma_enabled_5_slots_early_fetches,WINUAE|VAMIGA|FSUAE
	LATE_ENABLE $1c
	BITS	%1010110100000000

	PROBE	sprite_dma_enabled_1_slot_early_does_not,WINUAE|VAMIGA
	LATE_ENABLE $22
	BITS	%0000101010100000

; The fetch in $15 would read the new address if the write in $14 counted.
	PROBE	sprite_pointer_write_before_its_fetch_is_lost,WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 0
	CWAIT	LINE,$12
	CMOVE	sprpt+2,.other&$ffff
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	$c000,0,0,0
.other:	dc.w	$3000,0,0,0
	PIXELS	LINE,$90,"hh00"

; With DMA off nothing reloads the channel on line 25, so it stops where it was told to before then.
	PROBE	line_25_leaves_vstop_alone_with_dma_off,WINUAE|VAMIGA
	COPPER
	CPOINTER sprpt,.sprite
	CMOVE	bplcon0,LORES1,dmacon,DMAF_SPRITE
	CMOVE	spr0+sd_pos,(LINE-4)<<8,spr0+sd_ctl,(LINE-2)<<8
	CWAIT	LINE-3,$60
	CMOVE	dmacon,ON|DMAF_SPRITE
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE,LINE+1,$8f
	dc.w	$c000,0,0,0
	PIXELS	LINE,$90,"hh00"
	PIXELS	LINE+1,$90,"0000"

; The write is in slot $14, so that the fetch in $15 happens and the one in $17 does not.
	PROBE	sprite_dma_stops_3_slots_after_the_write,WINUAE|VAMIGA
	COPPER
	DMA_SPRITE 0
	CWAIT	LINE,$12
	CMOVE	dmacon,DMAF_SPRITE
	END_COPPER
	SHOW
	rts
.sprite:
	SPRITE	LINE-1,LINE+1,$8f
	dc.w	0,$3000,$c000,$c000,0,0
	PIXELS	LINE,$90,"hhii"
