import random
import struct

import numpy as np
import pytest

from tests.kickstart.graphics.canvas import INCLUDES
from tests.kickstart.guest import finish

SIZE, ORIGIN = 40, -10
OPERATIONS = {"Or": np.logical_or, "And": np.logical_and, "Xor": np.logical_xor, "Clear": np.greater}


def pixels_of(amiga, region):
    """How many of the region's rectangles cover each pixel, having checked its bounds."""
    *bounds, node = struct.unpack(">4hI", amiga.memory[region : region + 12])
    pixels, (x, y) = np.zeros((SIZE, SIZE), int), np.subtract(bounds[:2], ORIGIN)
    while node:
        node, _, left, top, right, bottom = struct.unpack(">2I4h", amiga.memory[node : node + 16])
        pixels[y + top : y + bottom + 1, x + left : x + right + 1] += 1
    if pixels.any():
        rows, columns = np.add(np.nonzero(pixels), ORIGIN)
        assert bounds == [columns.min(), rows.min(), columns.max(), rows.max()]
    return pixels


@pytest.mark.parametrize("seed", range(4))
def test_regions_combine_as_sets_of_pixels(guest, seed):
    rng, code, data = random.Random(seed), ' OPENLIB "graphics.library"\n', ""
    code += "".join(f" CALL NewRegion\n move.l d0,a{n}\n REPORT d0\n" for n in (2, 3))
    expected = {n: np.zeros((SIZE, SIZE), bool) for n in (2, 3)}
    for step in range(40):
        target, other = rng.sample((2, 3), 2)
        if step % 8 == 5:
            name, operand = rng.choice(["Or", "And", "Xor"]), expected[other]
            code += f" move.l a{other},a0\n move.l a{target},a1\n CALL {name}RegionRegion\n"
        else:
            name, operand = rng.choice(["And", *["Or", "Xor", "Clear"] * 3]), np.zeros((SIZE, SIZE), bool)
            (left, right), (top, bottom) = (sorted(rng.choices(range(SIZE), k=2)) for _ in "xy")
            operand[top : bottom + 1, left : right + 1] = True
            data += f"R{step}: dc.w {','.join(str(n + ORIGIN) for n in (left, top, right, bottom))}\n"
            code += f" move.l a{target},a0\n lea R{step},a1\n CALL {name}RectRegion\n"
        expected[target] = OPERATIONS[name](expected[target], operand)
    amiga = guest.start(code, data, INCLUDES)
    for region, pixels in zip(finish(amiga), expected.values(), strict=True):
        assert np.array_equal(pixels_of(amiga, region), pixels)
