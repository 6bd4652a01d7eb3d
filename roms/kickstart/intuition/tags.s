; The ways to ask for a screen or a window: a structure in a0, tags in a1, or both. Each fills in a copy of the
; structure, which has further fields for the tags that need them. Other tags are ignored.

	STRUCTURE TagField,0
	UWORD	field_Tag		; without TAG_USER; zero ends a table
	UBYTE	field_Offset
	UBYTE	field_Size		; zero for flags in a long
	ULONG	field_Flags
	LABEL	field_SIZEOF

	STRUCTURE ScreenWish,ns_SIZEOF
	APTR	wish_Colours
	APTR	wish_Pens
	APTR	wish_ErrorCode
	APTR	wish_PublicName
	APTR	wish_PublicTask
	ULONG	wish_Shown		; SHOWTITLE
	UWORD	wish_PublicSignal
	UWORD	wish_Type
	LABEL	wish_ScreenSize

	STRUCTURE WindowWish,nw_SIZE
	STRUCT	wish_InnerSize,tpt_SIZEOF
	APTR	wish_ScreenTitle
	APTR	wish_ScreenName
	APTR	wish_Screen
	ULONG	wish_FallBack
	APTR	wish_Zoom
	APTR	wish_BackFill
	UWORD	wish_MouseQueue
	UWORD	wish_MenuHelp
	LABEL	wish_WindowSize

FIELD	macro			; tag,offset,size
	dc.w	\1-TAG_USER
	dc.b	\2,\3
	dc.l	0
	endm

FLAG	macro			; tag,offset of a long,bits to set there if the tag's value is not zero, else to clear
	dc.w	\1-TAG_USER
	dc.b	\2,0
	dc.l	\3
	endm

; Fill in the wish a2 of d1 bytes: with the defaults a5, then d0 bytes of the structure a0 if there is one, and then
; the tags a1. The table of fields follows the defaults.
ApplyTags:
	SAVED
	move.l	a1,a3
	PUSH	d0/a0
	move.l	a5,a0
	move.l	a2,a1
	move.l	d1,d0
	add.l	d1,a5
	jsr	CopyMem
	POP	d0/a0
	move.l	a0,d1
	beq.s	.tag
	move.l	a2,a1
	jsr	CopyMem
.tag	move.l	a3,-(sp)
	move.l	sp,a0
	jsr	NextTagItem
	move.l	(sp)+,a3
	FOLLOW	d0,a1,Finished
	move.l	a5,a4
.field	move.l	#TAG_USER,d0
	move.w	field_Tag(a4),d0
	beq.s	.tag
	cmp.l	ti_Tag(a1),d0
	bne.s	.next
	moveq	#0,d0
	move.b	field_Offset(a4),d0
	lea	0(a2,d0.w),a0
	move.b	field_Size(a4),d0
	beq.s	.flags
	neg.w	d0
.byte	move.b	ti_SIZEOF(a1,d0.w),(a0)+
	addq.w	#1,d0
	bne.s	.byte
	bra.s	.next
.flags	move.l	field_Flags(a4),d0
	or.l	d0,(a0)
	tst.l	ti_Data(a1)
	bne.s	.next
	eor.l	d0,(a0)
.next	addq.l	#field_SIZEOF,a4
	bra.s	.field

OpenScreen:
	sub.l	a1,a1
	move.l	a0,d0
	beq	Finished
	TSTFLAG.w NS_EXTENDED,ns_Type(a0)
	beq	OpenScreenTagList
	move.l	ens_Extension(a0),a1
OpenScreenTagList:
	LOCKED
	lea	-wish_ScreenSize(sp),sp
	move.l	sp,a2
	lea	.default(pc),a5
	moveq	#ns_SIZEOF,d0
	moveq	#wish_ScreenSize,d1
	bsr	ApplyTags
	bsr	NewCustomScreen
	lea	wish_ScreenSize(sp),sp
	rts

.default
	dc.w	0,0,STDSCREENWIDTH,STDSCREENHEIGHT,1
	dc.b	0,1
	dc.w	0,CUSTOMSCREEN
	dcb.b	wish_Shown-ns_Font,0
	dc.l	SHOWTITLE
	dc.w	0,0
	FIELD	SA_Top,ns_TopEdge,2
	FIELD	SA_Width,ns_Width,2
	FIELD	SA_Height,ns_Height,2
	FIELD	SA_Depth,ns_Depth,2
	FIELD	SA_DetailPen,ns_DetailPen,1
	FIELD	SA_BlockPen,ns_BlockPen,1
	FIELD	SA_DisplayID,ns_ViewModes,2
	FIELD	SA_Title,ns_DefaultTitle,4
	FIELD	SA_Font,ns_Font,4
	FIELD	SA_BitMap,ns_CustomBitMap,4
	FIELD	SA_Colors,wish_Colours,4
	FIELD	SA_Pens,wish_Pens,4
	FIELD	SA_ErrorCode,wish_ErrorCode,4
	FIELD	SA_PubName,wish_PublicName,4
	FIELD	SA_PubTask,wish_PublicTask,4
	FIELD	SA_PubSig,wish_PublicSignal,2
	FIELD	SA_Type,wish_Type,2
	FLAG	SA_BitMap,ns_Type-2,CUSTOMBITMAP
	FLAG	SA_Behind,ns_Type-2,SCREENBEHIND
	FLAG	SA_Quiet,ns_Type-2,SCREENQUIET
	FLAG	SA_ShowTitle,wish_Shown,SHOWTITLE
	dc.w	0

OpenWindow:
	sub.l	a1,a1
	TSTFLAG.l NW_EXTENDED,nw_Flags(a0)
	beq	OpenWindowTagList
	move.l	enw_Extension(a0),a1
OpenWindowTagList:
	LOCKED
	lea	-wish_WindowSize(sp),sp
	move.l	sp,a2
	lea	.default(pc),a5
	moveq	#nw_SIZE,d0
	moveq	#wish_WindowSize,d1
	bsr	ApplyTags
	bsr	NewProgramWindow
	lea	wish_WindowSize(sp),sp
	rts

.default
	dc.w	0,0,-1,-1,-1
	dcb.b	nw_Type-nw_IDCMPFlags,0
	dc.w	PUBLICSCREEN
	dcb.b	wish_MouseQueue-nw_SIZE,0
	dc.w	DEFAULTMOUSEQUEUE,0
	FIELD	WA_Left,nw_LeftEdge,2
	FIELD	WA_Top,nw_TopEdge,2
	FIELD	WA_Width,nw_Width,2
	FIELD	WA_Height,nw_Height,2
	FIELD	WA_DetailPen,nw_DetailPen,1
	FIELD	WA_BlockPen,nw_BlockPen,1
	FIELD	WA_IDCMP,nw_IDCMPFlags,4
	FIELD	WA_Flags,nw_Flags,4
	FIELD	WA_Gadgets,nw_FirstGadget,4
	FIELD	WA_Checkmark,nw_CheckMark,4
	FIELD	WA_Title,nw_Title,4
	FIELD	WA_CustomScreen,nw_Screen,4
	FIELD	WA_SuperBitMap,nw_BitMap,4
	FIELD	WA_MinWidth,nw_MinWidth,2
	FIELD	WA_MinHeight,nw_MinHeight,2
	FIELD	WA_MaxWidth,nw_MaxWidth,2
	FIELD	WA_MaxHeight,nw_MaxHeight,2
	FIELD	WA_InnerWidth,wish_InnerSize+tpt_x,2
	FIELD	WA_InnerHeight,wish_InnerSize+tpt_y,2
	FIELD	WA_ScreenTitle,wish_ScreenTitle,4
	FIELD	WA_PubScreenName,wish_ScreenName,4
	FIELD	WA_PubScreen,wish_Screen,4
	FIELD	WA_PubScreenFallBack,wish_FallBack,4
	FIELD	WA_Zoom,wish_Zoom,4
	FIELD	WA_BackFill,wish_BackFill,4
	FIELD	WA_MouseQueue,wish_MouseQueue,2
	FIELD	WA_MenuHelp,wish_MenuHelp,2
	FLAG	WA_CustomScreen,nw_Type-2,CUSTOMSCREEN
	FLAG	WA_SuperBitMap,nw_Flags,SUPER_BITMAP
	FLAG	WA_SimpleRefresh,nw_Flags,SIMPLE_REFRESH
	FLAG	WA_SizeGadget,nw_Flags,WINDOWSIZING
	FLAG	WA_SizeBRight,nw_Flags,SIZEBRIGHT
	FLAG	WA_SizeBBottom,nw_Flags,SIZEBBOTTOM
	FLAG	WA_DragBar,nw_Flags,WINDOWDRAG
	FLAG	WA_DepthGadget,nw_Flags,WINDOWDEPTH
	FLAG	WA_CloseGadget,nw_Flags,WINDOWCLOSE
	FLAG	WA_Backdrop,nw_Flags,BACKDROP
	FLAG	WA_ReportMouse,nw_Flags,REPORTMOUSE
	FLAG	WA_NoCareRefresh,nw_Flags,NOCAREREFRESH
	FLAG	WA_Borderless,nw_Flags,BORDERLESS
	FLAG	WA_GimmeZeroZero,nw_Flags,GIMMEZEROZERO
	FLAG	WA_Activate,nw_Flags,ACTIVATE
	FLAG	WA_RMBTrap,nw_Flags,RMBTRAP
	dc.w	0
