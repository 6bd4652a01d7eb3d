; The ways to ask for a screen or a window: a structure in a0, tags in a1, or both. Each fills in a copy of the
; structure. Tags that are not listed here are ignored.

	STRUCTURE TagField,0
	UWORD	field_Tag		; without TAG_USER; zero ends a table
	UBYTE	field_Offset
	UBYTE	field_Size		; zero for flags in a long
	ULONG	field_Flags
	LABEL	field_SIZEOF

FIELD	macro			; tag,offset,size
	dc.w	\1-TAG_USER
	dc.b	\2,\3
	dc.l	0
	endm

FLAG	macro			; tag,offset of a long,bits to set there if the tag's value is not zero
	dc.w	\1-TAG_USER
	dc.b	\2,0
	dc.l	\3
	endm

; Fill in the structure a3 of d0 bytes, from the one at a0, and then from the tags a1. a4 = the structure to take if a0
; is zero, followed by the table of its fields. Out: a4 = the tags.
ApplyTags:
	PUSH	a2
	lea	0(a4,d0.w),a2
	move.l	a0,d1
	bne.s	.copy
	move.l	a4,a0
.copy	move.l	a1,a4
	move.l	a3,a1
	jsr	CopyMem
.field	move.l	#TAG_USER,d0
	move.w	field_Tag(a2),d0
	beq.s	.done
	move.l	a4,a0
	jsr	FindTagItem
	beq.s	.next
	moveq	#0,d0
	move.b	field_Offset(a2),d0
	lea	0(a3,d0.w),a0
	move.b	field_Size(a2),d0
	beq.s	.flags
	addq.l	#ti_SIZEOF,a1
	sub.w	d0,a1
.byte	move.b	(a1)+,(a0)+
	subq.w	#1,d0
	bne.s	.byte
	bra.s	.next
.flags	move.l	field_Flags(a2),d0
	tst.l	ti_Data(a1)
	beq.s	.next
	or.l	d0,(a0)
.next	addq.l	#field_SIZEOF,a2
	bra.s	.field
.done	POP	a2
	rts

OpenScreen:
	move.w	#_LVOOpenScreen,d1
	sub.l	a1,a1
	move.l	a0,d0
	beq	Refuse
	move.w	#NS_EXTENDED,d0
	and.w	ns_Type(a0),d0
	beq.s	OpenAnyScreen
	move.l	ns_SIZEOF(a0),a1
	bra.s	OpenAnyScreen

OpenScreenTagList:
	move.w	#_LVOOpenScreenTagList,d1
OpenAnyScreen:
	PUSH	d1-d3/a2-a4
	lea	-ns_SIZEOF(sp),sp
	move.l	sp,a3
	lea	.default(pc),a4
	moveq	#ns_SIZEOF,d0
	bsr	ApplyTags
	moveq	#SCREENTYPE,d0
	and.w	ns_Type(a3),d0
	move.w	#1<<CUSTOMSCREEN!1<<PUBLICSCREEN!1<<WBENCHSCREEN,d1
	btst	d0,d1
	bne.s	.custom
	lea	ns_SIZEOF(sp),sp
	POP	d1-d3/a2-a4
	bra	Refuse

.custom	bsr	NewCustomScreen
	move.l	d0,a2
	tst.l	d0
	beq.s	.done
	move.l	#SA_Colors,d0
	move.l	a4,a0
	jsr	FindTagItem
	beq.s	.done
	move.l	ti_Data(a1),a4
.colour	movem.w	(a4)+,d0-d3
	tst.w	d0
	bmi.s	.done
	lea	sc_ViewPort(a2),a0
	GRAF	SetRGB4
	bra.s	.colour
.done	move.l	a2,d0
	lea	ns_SIZEOF(sp),sp
	POP	d1-d3/a2-a4
	rts

.default
	dc.w	0,0,STDSCREENWIDTH,STDSCREENHEIGHT,1
	dc.b	0,1
	dc.w	0,CUSTOMSCREEN
	dc.l	0,0,0,0
	FIELD	SA_Top,ns_TopEdge,2
	FIELD	SA_Width,ns_Width,2
	FIELD	SA_Height,ns_Height,2
	FIELD	SA_Depth,ns_Depth,2
	FIELD	SA_DisplayID,ns_ViewModes,2
	FIELD	SA_Title,ns_DefaultTitle,4
	FIELD	SA_Font,ns_Font,4
	FIELD	SA_BitMap,ns_CustomBitMap,4
	FLAG	SA_BitMap,ns_Type-2,CUSTOMBITMAP
	FLAG	SA_Behind,ns_Type-2,SCREENBEHIND
	dc.w	0

OpenWindow:
	move.w	#_LVOOpenWindow,d1
	sub.l	a1,a1
	move.l	#NW_EXTENDED,d0
	and.l	nw_Flags(a0),d0
	beq.s	OpenAnyWindow
	move.l	nw_SIZE(a0),a1
	bra.s	OpenAnyWindow

OpenWindowTagList:
	move.w	#_LVOOpenWindowTagList,d1
OpenAnyWindow:
	PUSH	d1/a3-a4
	lea	-nw_SIZE(sp),sp
	move.l	sp,a3
	lea	.default(pc),a4
	moveq	#nw_SIZE,d0
	bsr	ApplyTags
	bsr	IsBareWindow
	lea	nw_SIZE(sp),a4
	beq.s	.bare
	move.l	a4,sp
	POP	d1/a3-a4
	bra	Refuse
.bare	bsr	NewBareWindow
	move.l	a4,sp
	POP	d1/a3-a4
	rts

.default
	dc.w	0,0,-1,-1
	dcb.b	nw_SIZE-nw_DetailPen,0
	FIELD	WA_Left,nw_LeftEdge,2
	FIELD	WA_Top,nw_TopEdge,2
	FIELD	WA_Width,nw_Width,2
	FIELD	WA_Height,nw_Height,2
	FIELD	WA_InnerWidth,nw_Width,2
	FIELD	WA_InnerHeight,nw_Height,2
	FIELD	WA_IDCMP,nw_IDCMPFlags,4
	FIELD	WA_Flags,nw_Flags,4
	FIELD	WA_Gadgets,nw_FirstGadget,4
	FIELD	WA_CustomScreen,nw_Screen,4
	FLAG	WA_CustomScreen,nw_Type-2,CUSTOMSCREEN
	FLAG	WA_SuperBitMap,nw_Flags,SUPER_BITMAP
	FLAG	WA_SizeGadget,nw_Flags,WINDOWSIZING
	FLAG	WA_DragBar,nw_Flags,WINDOWDRAG
	FLAG	WA_DepthGadget,nw_Flags,WINDOWDEPTH
	FLAG	WA_CloseGadget,nw_Flags,WINDOWCLOSE
	FLAG	WA_Backdrop,nw_Flags,BACKDROP
	FLAG	WA_ReportMouse,nw_Flags,REPORTMOUSE
	FLAG	WA_Borderless,nw_Flags,BORDERLESS
	FLAG	WA_Activate,nw_Flags,ACTIVATE
	FLAG	WA_RMBTrap,nw_Flags,RMBTRAP
	dc.w	0

; Stop as if the function at offset d1 of the base a6 were missing. The stack is as on entry to that function.
Refuse:	pea	LIB_VECTSIZE(a6,d1.w)
	jmp	MissingCall
