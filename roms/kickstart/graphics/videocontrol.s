; VideoControl. Its settings are kept and can be read back; OCS has none of the genlock and border features.

VIDEO_TAGS	equ	VTAG_USERCLIP_CLR-TAG_USER+1
PEN_TRANSPARENT	equ	7		; in the high byte of a colour

; In: a0 = colour map, a1 = tags. Out: d0 = zero, or not if either is bad.
VideoControl:
	PUSH	d2/a2-a3
	move.l	a1,-(sp)
	move.l	a0,a2
	moveq	#1,d2
	move.l	a0,d0
	beq.s	.done
	move.l	a1,d0
	beq.s	.done
	tst.b	cm_Type(a2)
	beq.s	.done
	moveq	#0,d2
.tag	move.l	sp,a0
	jsr	NextTagItem
	beq.s	.done
	move.l	d0,a3
	move.l	ti_Tag(a3),d0
	sub.l	#TAG_USER,d0
	cmp.l	#VIDEO_TAGS,d0
	blo.s	.known
	moveq	#1,d2
	bra.s	.tag
.known	lsl.w	#2,d0
	lea	VideoTags(pc),a0
	add.w	d0,a0
	move.w	(a0)+,-(sp)
	moveq	#0,d0
	moveq	#0,d1
	move.b	(a0)+,d1
	move.b	(a0),d0
	lea	VideoTags(pc),a0
	add.w	(sp)+,a0
	lea	0(a2,d1.w),a1
	jsr	(a0)
	bra.s	.tag
.done	move.l	d2,d0
	addq.l	#4,sp
	POP	d2/a2-a3
	rts

; For MakeVPort: run the viewport a1's latest list of batched tags, if they are turned on. Keeps all registers.
RunBatchedTags:
	PUSH	d0-d1/a0-a1
	move.l	vp_ColorMap(a1),d0
	beq.s	.done
	move.l	d0,a0
	moveq	#VIDEOCONTROL_BATCH,d0
	and.b	cm_Flags(a0),d0
	beq.s	.done
	tst.b	cm_Type(a0)
	beq.s	.done
	move.l	cm_batch_items(a0),a1
	bsr	VideoControl
.done	POP	d0-d1/a0-a1
	rts

; A tag's routine gets the map in a2, the TagItem in a3, and a flag in d1 or a field's address in a1. A question turns
; into the tag that would bring about its answer: d0, or for a flag that is clear the one next to it.
SetVideoFlag:
	or.b	d1,cm_Flags(a2)
	rts
ClearVideoFlag:
	not.b	d1
	and.b	d1,cm_Flags(a2)
	rts
GetVideoFlag:
	and.b	cm_Flags(a2),d1
AnswerVideoFlag:
	bne.s	AnswerVideoTag
	cmp.b	#VTAG_USERCLIP_SET-TAG_USER,d0
	bne.s	.before
	addq.b	#2,d0
.before	subq.b	#1,d0
AnswerVideoTag:
	move.b	d0,ti_Tag+3(a3)
	rts

AttachColourMap:
	move.l	ti_Data(a3),a0
	move.l	a0,(a1)
	beq.s	.done
	move.l	a2,vp_ColorMap(a0)
.done	rts
SetViewPortExtra:
	move.l	ti_Data(a3),d0
	beq.s	SetVideoLong
	move.l	d0,a0
	move.l	cm_vp(a2),vpe_ViewPort(a0)
SetVideoLong:
	move.l	ti_Data(a3),(a1)
	rts
GetVideoLong:
	move.l	(a1),ti_Data(a3)
	bra.s	AnswerVideoTag
ClearModeID:
	move.l	#INVALID_ID,(a1)
	rts
SetVideoByte:
	move.b	ti_Data+3(a3),(a1)
	rts
GetVideoByte:
	clr.l	ti_Data(a3)
	move.b	(a1),ti_Data+3(a3)
	bra.s	AnswerVideoTag
NextVideoTags:
	move.l	ti_Data(a3),4(sp)
	rts

; d1 is the colour's new bit of transparency, or for a question -1.
ChromaPen:
	move.w	d0,-(sp)
	move.l	a2,a0
	move.l	ti_Data(a3),d0
	bsr	FindColour
	movem.w	(sp)+,d0
	beq.s	.done
	tst.b	d1
	bpl.s	.change
	btst	#PEN_TRANSPARENT,(a1)
	bra.s	AnswerVideoFlag
.change	bclr	#PEN_TRANSPARENT,(a1)
	lsl.b	#PEN_TRANSPARENT,d1
	or.b	d1,(a1)
.done	rts

VIDEO	macro			; routine,flag or field[,the tag that answers]
	dc.w	\1-VideoTags
	ifc	'\3',''
	dc.b	\2,0
	else
	dc.b	\2,VTAG_\3_SET-TAG_USER
	endc
	endm

; In the order of their numbers.
VideoTags:
	VIDEO	ClearVideoFlag,COLORMAP_TRANSPARENCY
	VIDEO	SetVideoFlag,COLORMAP_TRANSPARENCY
	VIDEO	ClearVideoFlag,COLORPLANE_TRANSPARENCY
	VIDEO	SetVideoFlag,COLORPLANE_TRANSPARENCY
	VIDEO	ClearVideoFlag,BORDER_BLANKING
	VIDEO	SetVideoFlag,BORDER_BLANKING
	VIDEO	ClearVideoFlag,BORDER_NOTRANSPARENCY
	VIDEO	SetVideoFlag,BORDER_NOTRANSPARENCY
	VIDEO	ChromaPen,0
	VIDEO	ChromaPen,1
	VIDEO	SetVideoByte,cm_TransparencyPlane
	VIDEO	AttachColourMap,cm_vp
	VIDEO	NextVideoTags,0
	VIDEO	ClearVideoFlag,VIDEOCONTROL_BATCH
	VIDEO	SetVideoFlag,VIDEOCONTROL_BATCH
	VIDEO	GetVideoLong,cm_NormalDisplayInfo,NORMAL_DISP
	VIDEO	SetVideoLong,cm_NormalDisplayInfo
	VIDEO	GetVideoLong,cm_CoerceDisplayInfo,COERCE_DISP
	VIDEO	SetVideoLong,cm_CoerceDisplayInfo
	VIDEO	GetVideoLong,cm_vpe,VIEWPORTEXTRA
	VIDEO	SetViewPortExtra,cm_vpe
	VIDEO	GetVideoFlag,COLORMAP_TRANSPARENCY,CHROMAKEY
	VIDEO	GetVideoFlag,COLORPLANE_TRANSPARENCY,BITPLANEKEY
	VIDEO	GetVideoFlag,BORDER_BLANKING,BORDERBLANK
	VIDEO	GetVideoFlag,BORDER_NOTRANSPARENCY,BORDERNOTRANS
	VIDEO	ChromaPen,-1,CHROMA_PEN
	VIDEO	GetVideoByte,cm_TransparencyPlane,CHROMA_PLANE
	VIDEO	GetVideoLong,cm_vp,ATTACH_CM
	VIDEO	GetVideoFlag,VIDEOCONTROL_BATCH,BATCH_CM
	VIDEO	GetVideoLong,cm_batch_items,BATCH_ITEMS
	VIDEO	SetVideoLong,cm_batch_items
	VIDEO	SetVideoLong,cm_batch_items
	VIDEO	GetVideoLong,cm_VPModeID,VPMODEID
	VIDEO	SetVideoLong,cm_VPModeID
	VIDEO	ClearModeID,cm_VPModeID
	VIDEO	GetVideoFlag,USER_COPPER_CLIP,USERCLIP
	VIDEO	SetVideoFlag,USER_COPPER_CLIP
	VIDEO	ClearVideoFlag,USER_COPPER_CLIP
