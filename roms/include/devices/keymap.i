; Keymaps, which turn key codes into characters.

	ifnd	DEVICES_KEYMAP_I
DEVICES_KEYMAP_I	set	1

	include	"exec/lists.i"

	STRUCTURE KeyMap,0
	APTR	km_LoKeyMapTypes
	APTR	km_LoKeyMap
	APTR	km_LoCapsable
	APTR	km_LoRepeatable
	APTR	km_HiKeyMapTypes
	APTR	km_HiKeyMap
	APTR	km_HiCapsable
	APTR	km_HiRepeatable
	LABEL	km_SIZEOF

	STRUCTURE KeyMapNode,0
	STRUCT	kn_Node,LN_SIZE
	STRUCT	kn_KeyMap,km_SIZEOF
	LABEL	kn_SIZEOF

	STRUCTURE KeyMapResource,0
	STRUCT	kr_Node,LN_SIZE
	STRUCT	kr_List,LH_SIZE
	LABEL	kr_SIZEOF

; A key's type says which qualifiers count, and what its long word holds.
KCB_NOP			equ	7
KCF_NOP			equ	$80
KC_NOQUAL		equ	0
KC_VANILLA		equ	7
KCB_SHIFT		equ	0
KCF_SHIFT		equ	1
KCB_ALT			equ	1
KCF_ALT			equ	2
KCB_CONTROL		equ	2
KCF_CONTROL		equ	4
KCB_DOWNUP		equ	3
KCF_DOWNUP		equ	8
KCB_DEAD		equ	5
KCF_DEAD		equ	$20
KCB_STRING		equ	6
KCF_STRING		equ	$40

; Dead keys.
DPB_MOD			equ	0
DPF_MOD			equ	1
DPB_DEAD		equ	3
DPF_DEAD		equ	8
DP_2DINDEXMASK		equ	$f
DP_2DFACSHIFT		equ	4

	endc
