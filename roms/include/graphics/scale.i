; The arguments of BitMapScale.

	ifnd	GRAPHICS_SCALE_I
GRAPHICS_SCALE_I	set	1

	include	"exec/types.i"

	STRUCTURE BitScaleArgs,0
	UWORD	bsa_SrcX
	UWORD	bsa_SrcY
	UWORD	bsa_SrcWidth
	UWORD	bsa_SrcHeight
	UWORD	bsa_XSrcFactor
	UWORD	bsa_YSrcFactor
	UWORD	bsa_DestX
	UWORD	bsa_DestY
	UWORD	bsa_DestWidth
	UWORD	bsa_DestHeight
	UWORD	bsa_XDestFactor
	UWORD	bsa_YDestFactor
	APTR	bsa_SrcBitMap
	APTR	bsa_DestBitMap
	ULONG	bsa_Flags
	UWORD	bsa_XDDA
	UWORD	bsa_YDDA
	LONG	bsa_Reserved1
	LONG	bsa_Reserved2
	LABEL	bsa_SIZEOF

	endc
