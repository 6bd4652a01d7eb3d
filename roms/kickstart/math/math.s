; The floating-point libraries.

	include	"math/ffp.s"
