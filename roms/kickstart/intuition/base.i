; What Intuition and the console keep beyond the public structures, and their macros.
;
; Throughout both, a6 is IntuitionBase, a4 a screen, a3 a window on it, and d4 to d7 a box: left, top, width, height.

SCREEN_GADGETS	equ	3
WINDOW_GADGETS	equ	5

	STRUCTURE PrivateScreen,sc_SIZEOF
	STRUCT	screen_RasInfo,ri_SIZEOF
	STRUCT	screen_BitMap,bm_SIZEOF	; the planes to free, whatever the program has made of sc_BitMap
	STRUCT	screen_Gadgets,SCREEN_GADGETS*gg_SIZEOF
	STRUCT	screen_TextAttr,ta_SIZEOF
	STRUCT	screen_DrawInfo,dri_longreserved
	STRUCT	screen_Pens,NUMDRIPENS*2
	STRUCT	screen_Public,psn_SIZEOF
	LABEL	screen_Name		; of a public screen other than the Workbench
screen_SIZEOF	equ	screen_Name+MAXPUBSCREENNAME+1

	STRUCTURE PrivateWindow,wd_SIZEOF
	APTR	window_Frame		; the layer with the borders: wd_WLayer, unless the window is GIMMEZEROZERO
	APTR	window_BackFill
	APTR	window_OwnPort		; wd_UserPort, unless that is the program's
	STRUCT	window_Replies,MP_SIZE
	APTR	window_Tick		; the last INTUITICKS message
	APTR	window_Console		; the unit that was opened last
	APTR	window_Question		; if it is a system requester's
	STRUCT	window_Zoom,ibox_SIZEOF
	UWORD	window_MouseQueue
	UWORD	window_MenuHelp
	STRUCT	window_Gadgets,WINDOW_GADGETS*gg_SIZEOF
	LABEL	window_SIZEOF

; The menu bar, a menu's items or an item's subitems, while they show.
	STRUCTURE MenuPanel,0
	STRUCT	panel_Box,ibox_SIZEOF
	STRUCT	panel_Origin,tpt_SIZEOF	; what the places of its entries count from
	APTR	panel_First		; zero while it is closed
	APTR	panel_Chosen		; the entry under the pointer
	APTR	panel_Covered		; a bitmap of what it hides
	UWORD	panel_Number		; of that entry
	UWORD	panel_Enabled
	LABEL	panel_SIZEOF

	STRUCTURE PrivateIntuitionBase,ib_SIZEOF
	APTR	int_State		; the routine that takes the next event
	APTR	int_Gadget		; the one in use, and its screen
	APTR	int_GadgetScreen
	STRUCT	int_MenuClick,TV_SIZE
	APTR	int_GfxBase		; at 100, where small intros find it under 1.3
	APTR	int_LayersBase
	APTR	int_KeymapBase
	STRUCT	int_Lock,SS_SIZE
	STRUCT	int_RastPort,rp_SIZEOF	; for all of Intuition's own drawing
	UBYTE	int_DetailPen
	UBYTE	int_BlockPen
	STRUCT	int_Prefs,pf_SIZEOF
	STRUCT	int_PublicScreens,LH_SIZE
	APTR	int_DefaultScreen
	UWORD	int_PublicModes
	STRUCT	int_Handler,IS_SIZE
	APTR	int_Watcher		; the task that watches the drives
	UWORD	int_BeepTicks
	UWORD	int_Unheard		; set from an activation that made no message until the next event
	STRUCT	int_Event,ie_SIZEOF	; the latest
	UWORD	int_Changes		; counts what would make a wait for a window's reply pointless
	STRUCT	int_Grip,tpt_SIZEOF	; where the mouse holds what is being dragged
	STRUCT	int_Outline,ibox_SIZEOF
	STRUCT	int_Bar,panel_SIZEOF
	STRUCT	int_Items,panel_SIZEOF
	STRUCT	int_SubItems,panel_SIZEOF
	UWORD	int_Picked		; the first of the menu numbers picked so far
	STRUCT	int_Pointer,ss_SIZEOF
	APTR	int_DefaultPointer	; in chip RAM, while a screen shows
	STRUCT	int_Workbench,screen_Name
	STRUCT	int_Shell,window_SIZEOF
	LABEL	int_SIZEOF

GRAF	macro			; function; keeps a6
	LINKLIB	_LVO\1,int_GfxBase(a6)
	endm

LAYERS	macro			; function; keeps a6
	LINKLIB	_LVO\1,int_LayersBase(a6)
	endm

SAVED	macro			; the rest of the routine may change d2-d7 and a2-a5; d0 sets the codes on return
	bsr	KeepRegisters
	endm

LOCKED	macro			; the same, and it holds Intuition's lock
	bsr	KeepRegistersAndLock
	endm

FOLLOW	macro			; pointer,address register to load with it,where to go instead if it is zero; changes d0
	move.l	\1,d0
	beq	\3
	move.l	d0,\2
	endm

TSTFLAG	macro			; .w or .l; a flag of one bit,the field in memory; sets Z if it is clear
FLAG_BIT set	((((\1)&$aaaaaaaa)<>0)&1)!((((\1)&$cccccccc)<>0)&2)!((((\1)&$f0f0f0f0)<>0)&4)
FLAG_BYTE set	((((\1)&$ff00ff00)<>0)&1)!((((\1)&$ffff0000)<>0)&2)
	ifc	'\0','l'
FLAG_BYTE set	FLAG_BYTE-2
	endc
	btst	#FLAG_BIT,1-FLAG_BYTE+\2
	endm
