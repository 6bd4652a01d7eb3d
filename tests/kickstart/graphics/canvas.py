"""A bitmap that a guest program draws in and a test reads."""

import numpy as np

from tests.kickstart.guest import SCRATCH, finish

_NAMES = (
    "graphics_lib layers_lib gfxbase rastport view sprite text clip layers regions gels scale displayinfo videocontrol"
)
INCLUDES = " ".join(f"graphics/{name}" for name in _NAMES.split())
FREE = " moveq #0,d1\n move.l a6,a2\n CALLEXEC AvailMem\n move.l a2,a6\n REPORT d0\n"


class Canvas:
    """A two-plane bitmap and its rastport. In the code, a5 is the rastport and a6 GfxBase."""

    def __init__(self, guest, width=96, height=24):
        self._guest, self._width, self._height = guest, width, height
        self._plane = width // 8 * height

    def start(self, code, data="", pixels=None):
        setup = f"""
 OPENLIB "graphics.library"
 lea Bitmap,a0
 moveq #2,d0
 move.w #{self._width},d1
 move.w #{self._height},d2
 CALL InitBitMap
 lea Rastport,a5
 move.l a5,a1
 CALL InitRastPort
 move.l #Bitmap,rp_BitMap(a5)
"""
        structures = f"Bitmap: dc.l 0,0,SCRATCH,SCRATCH+{self._plane}\n ds.l 6\nRastport: ds.b rp_SIZEOF\n"
        self.amiga = self._guest.start(setup + code, structures + data, INCLUDES)
        if pixels is not None:
            self.amiga.run(frames=1)  # until then the ROM covers chip RAM
            self.amiga.memory[SCRATCH : SCRATCH + 2 * self._plane] = np.packbits([pixels & 1, pixels >> 1]).tobytes()
        return self.amiga

    def draw(self, code, data="", pixels=None):
        self.reports = finish(self.start(code, data, pixels))
        planes = np.unpackbits(np.frombuffer(self.amiga.memory[SCRATCH : SCRATCH + 2 * self._plane], np.uint8))
        low, high = planes.reshape(2, self._height, self._width)
        return low | high << 1

    def noise(self):
        return np.random.default_rng(1).integers(4, size=(self._height, self._width), dtype=np.uint8)


def call(function, *arguments):
    loads = "".join(f" move.l #{value},d{n}\n" for n, value in enumerate(arguments))
    return f"{loads} move.l a5,a1\n CALL {function}\n"


TOP, LEFT = 18, 70  # where a view has its corner on the screen
SHOW = """
 lea View_,a1
 CALL InitView
 moveq #4,d0
 CALL GetColorMap
 move.l d0,Port+vp_ColorMap
 move.l #Port,View_+v_ViewPort
 move.l #Raster,Port+vp_RasInfo
 move.l #{width}<<16+{height},Port+vp_DWidth
 move.w #{modes},Port+vp_Modes
 lea View_,a1
 CALL MrgCop
 lea View_,a1
 CALL LoadView
 lea Port,a0
 lea Colours,a1
 moveq #4,d0
 CALL LoadRGB4
{more}
 bra.s *
"""
VIEW = """
View_: ds.b v_SIZEOF
Port: ds.b vp_SIZEOF
Raster: dc.l 0,Bitmap,{x}<<16+2
Colours: dc.w $000,$100,$200,$300
"""
