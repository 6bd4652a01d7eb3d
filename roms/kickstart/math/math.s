; The floating-point libraries. mathffp.library stands alone; the others share one arithmetic, that of reals.s.

	include	"libraries/mathlibrary.i"
	include	"math/mathtrans_lib.i"
	include	"math/mathieeesingbas_lib.i"
	include	"math/mathieeesingtrans_lib.i"
	include	"math/mathieeedoubbas_lib.i"
	include	"math/mathieeedoubtrans_lib.i"

	include	"math/ffp.s"
	include	"math/reals.s"
	include	"math/formats.s"
	include	"math/series.s"
	include	"math/exponential.s"
	include	"math/circular.s"
	include	"math/libraries.s"
