import numpy as np
import pytest

from tests.kickstart.graphics.canvas import Canvas, call

AREA = " lea Info,a0\n move.l a0,rp_AreaInfo(a5)\n lea Vectors,a1\n moveq #12,d0\n CALL InitArea\n" + call("SetAPen", 2)
DATA = "Info: ds.b ai_SIZEOF\nVectors: ds.b 60"


def polygon(first, *others):
    return call("AreaMove", *first) + "".join(call("AreaDraw", *point) for point in others)


def rectangle(left, top, right, bottom):
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))


def between(outline):
    """All from the first to the last pixel of each row."""
    return np.maximum.accumulate(outline, axis=1) & np.maximum.accumulate(outline[:, ::-1], axis=1)[:, ::-1]


def test_an_area_fills_its_polygons_but_not_a_hole(guest):
    code = AREA + rectangle(3, 2, 40, 20) + rectangle(10, 6, 20, 12) + call("AreaEnd")
    code += polygon((50, 0), (60, 10), (50, 10)) + call("AreaEnd")
    expected = np.zeros((24, 96))
    expected[2:21, 3:41] = 2
    expected[7:12, 11:20] = 0
    expected[:11, 50:61] = 2 * np.tri(11)
    assert (Canvas(guest).draw(code, DATA) == expected).all()


@pytest.mark.parametrize("points", [((5, 1), (90, 9), (33, 22)), ((70, 2), (3, 3), (20, 20), (88, 23))])
def test_a_polygon_is_filled_up_to_its_edges_even_beyond_the_bitmap(guest, points):
    edges = zip(points, points[1:] + points[:1], strict=True)
    downwards = [sorted(edge, key=lambda point: point[1]) for edge in edges]
    outline = Canvas(guest).draw(AREA + "".join(call("Move", *a) + call("Draw", *b) for a, b in downwards), DATA)
    assert np.array_equal(Canvas(guest).draw(AREA + polygon(*points) + call("AreaEnd"), DATA), between(outline))
    code = AREA + polygon(*np.subtract(points, (21, 6))) + call("AreaEnd")
    assert np.array_equal(Canvas(guest, 32, 12).draw(code, DATA), between(outline)[6:18, 21:53])


def test_a_polygon_may_be_wider_than_a_blit(guest):
    assert (Canvas(guest).draw(AREA + polygon((-900, -50), (3000, 5), (-900, 90)) + call("AreaEnd"), DATA) == 2).all()


def test_an_outline_has_its_own_pen(guest):
    code = AREA + " move.l a5,a0\n" + call("SetOutlinePen", 1) + rectangle(3, 2, 40, 20) + call("AreaEnd")
    expected = np.zeros((24, 96))
    expected[2:21, 3:41] = expected[5:10, 50:61] = 1
    expected[3:20, 4:40] = expected[6:9, 51:60] = 2
    assert np.array_equal(Canvas(guest).draw(code + call("RectFill", 50, 5, 60, 9), DATA), expected)


def test_a_full_area_refuses_more(guest):
    canvas = Canvas(guest)
    code = AREA + polygon(*[(1, 1)] * 11) + call("AreaEllipse", 5, 5, 2, 2) + " REPORT d0\n"
    canvas.draw(code + (call("AreaDraw", 1, 1) + " REPORT d0\n") * 2, DATA)
    assert canvas.reports == [-1, 0, -1]


@pytest.mark.parametrize("a, b", [(40, 11), (9, 9), (1, 10), (30, 1)])
def test_an_ellipse_keeps_to_its_curve_and_its_area_to_that(guest, a, b):
    outline = Canvas(guest).draw(call("SetDrMd", "RP_COMPLEMENT") + call("DrawEllipse", 45, 12, a, b)) > 0
    y, x = np.abs(np.argwhere(outline) - (12, 45)).T
    assert (x.max(), set(y)) == (a, set(range(b + 1)))
    assert (np.hypot((x + 1) / a, (y + 1) / b) > 1).all()
    assert (np.hypot(np.maximum(x - 1, 0) / a, np.maximum(y - 1, 0) / b) < 1).all()
    filled = Canvas(guest).draw(AREA + call("AreaEllipse", 45, 12, a, b) + call("AreaEnd"), DATA)
    assert np.array_equal(filled, 2 * between(outline))


@pytest.mark.parametrize("mode", [0, 1])
def test_a_flood_reaches_all_that_is_joined_side_by_side(guest, mode):
    start = np.random.default_rng(3).choice(np.arange(4, dtype=np.uint8), (24, 96), p=[0.03, 0.66, 0.03, 0.28])
    start[10:14, 38:44] = 1
    fillable, filled = start == 1 if mode else start != 3, np.zeros(start.shape, bool)
    filled[12, 40] = True
    for _ in range(400):
        edged = np.pad(filled, 1)
        filled |= fillable & (edged[:-2, 1:-1] | edged[2:, 1:-1] | edged[1:-1, :-2] | edged[1:-1, 2:])
    code = " move.b #3,rp_AOLPen(a5)\n" + call("SetAPen", 2) + call("Flood", 40, 12, mode)
    assert filled.sum() > 500 and np.array_equal(Canvas(guest).draw(code, pixels=start), np.where(filled, 2, start))
