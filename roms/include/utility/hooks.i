; Call-back hooks.

	ifnd	UTILITY_HOOKS_I
UTILITY_HOOKS_I	set	1

	include	"exec/nodes.i"

	STRUCTURE HOOK,MLN_SIZE
	APTR	h_Entry
	APTR	h_SubEntry
	APTR	h_Data
	LABEL	h_SIZEOF

	endc
