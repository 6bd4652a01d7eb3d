"""utility.library's tag lists, dates and named objects."""

import random
from datetime import datetime, timedelta

import pytest

INCLUDES = "utility/utility_lib utility/tagitem utility/date utility/name utility/pack"
IGNORE = 1
EPOCH = datetime(1978, 1, 1)


def run(guest, code, data=""):
    return guest.run(' OPENLIB "utility.library"\n' + code, data, INCLUDES)


def longs(label, count):
    return "".join(f" REPORT {label}+{4 * index}\n" for index in range(count))


# The list is in two pieces, with an item to skip between them.
LISTS = """
List: dc.l 10,100,TAG_SKIP,1,11,999,20,0,TAG_MORE,Rest
Rest: dc.l 30,300,TAG_DONE
Other: dc.l 10,100,20,2,40,4,TAG_DONE
Tags: dc.l 10,30,TAG_DONE
"""
ITEMS = longs("List", 2) + longs("List+24", 2) + longs("Rest", 2)


@pytest.mark.parametrize(
    "function, second, d0, items, other",
    [
        ("ApplyTagChanges", "Other", 0, [10, 100, 20, 2, 30, 300], 2),
        ("FilterTagChanges", "Other", 0, [IGNORE, 100, 20, 0, 30, 300], 2),
        ("FilterTagChanges", "Other", 1, [IGNORE, 100, 20, 0, 30, 300], 0),
        ("MapTags", "Other", 0, [100, 100, 2, 0, IGNORE, 300], 2),
        ("MapTags", "Other", 1, [100, 100, 2, 0, 30, 300], 2),
        ("FilterTagItems", "Tags", "TAGFILTER_AND", [10, 100, IGNORE, 0, 30, 300], 2),
        ("FilterTagItems", "Tags", "TAGFILTER_NOT", [IGNORE, 100, 20, 0, IGNORE, 300], 2),
    ],
)
def test_changing_a_tag_list(guest, function, second, d0, items, other):
    code = f" lea List,a0\n lea {second},a1\n moveq #{d0},d0\n CALL {function}\n{ITEMS} REPORT Other+12"
    assert run(guest, code, LISTS) == [*items, other]


def test_flags_from_tags_and_counts(guest):
    code = """
 moveq #3,d0
 lea List,a0
 lea Other,a1
 CALL PackBoolTags
 REPORT d0
 lea List,a0
 lea Tags,a1
 moveq #TAGFILTER_AND,d0
 CALL FilterTagItems
 REPORT d0"""
    assert run(guest, code, LISTS) == [100 | 1, 2]


def test_a_clone_is_one_piece_and_can_be_refreshed_and_freed(guest):
    free = " moveq #0,d1\n LINKLIB _LVOAvailMem,4.w\n REPORT d0\n"
    code = f"{free} lea List,a0\n CALL CloneTagItems\n move.l d0,a2\n clr.l 4(a2)\n"
    code += " move.l a2,a0\n lea List,a1\n CALL RefreshTagItemClones\n" + " REPORT (a2)+\n" * 7
    before, *clone, after = run(guest, f"{code} lea -28(a2),a0\n CALL FreeTagItems\n{free}", LISTS)
    assert (clone, after) == ([10, 100, 20, 0, 30, 300, 0], before)


def test_packing_and_unpacking_a_structure(guest):
    data = """
Table: dc.l 100,PKCTRL_BYTE+(1<<16),PKCTRL_UWORD+(2<<16)+2,PKCTRL_BIT+(3<<16)+(5<<13)+1
 dc.l PKCTRL_FLIPBIT+(4<<16)+1,-1,5000,PKCTRL_LONG+PKCTRL_PACKONLY+4,0
In: dc.l 101,-2,102,$18000,103,7,104,0,5000,77,TAG_DONE
Out: dc.l 101,Got,102,Got+4,103,Got+8,104,Got+12,5000,Got+16,TAG_DONE
Packed: dc.l 0,0
Got: dcb.l 5,9"""
    call = " lea Packed,a0\n lea Table,a1\n lea {},a2\n CALL {}StructureTags\n REPORT d0\n"
    code = call.format("In", "Pack") + longs("Packed", 2) + call.format("Out", "Unpack") + longs("Got", 5)
    assert run(guest, code, data) == [5, 0xFE218000 - 2**32, 77, 4, -2, 0x8000, -1, 0, 9]


def test_dates_agree_with_the_calendar(guest):
    rng = random.Random(1)
    days = [datetime(year, month, 1) for year in (1979, 1980, 2000, 2100, 2113) for month in (1, 2, 3, 12)]
    seconds = [int((day - EPOCH).total_seconds()) - less for day in days for less in (0, 1)]
    seconds += [0, 2**32 - 1, *(rng.getrandbits(32) for _ in range(200))]
    code = f"""
 lea Seconds,a2
 move.w #{len(seconds) - 1},d2
Next: move.l (a2)+,d0
 lea SCRATCH,a0
 add.l #$10000,a0
 move.l a0,a3
 CALL Amiga2Date
 move.l a3,a0
 CALL Date2Amiga
 REPORT d0
 move.l a3,a0
 CALL CheckDate
 REPORT d0
 rept 7
 REPORTW (a3)+
 endr
 dbf d2,Next"""
    expected = []
    for count in seconds:
        date = EPOCH + timedelta(seconds=count)
        expected += [count, count, *date.timetuple()[5::-1], date.isoweekday() % 7]
    assert [value % 2**32 for value in run(guest, code, f"Seconds: dc.l {','.join(map(str, seconds))}")] == expected


def test_dates_that_do_not_exist_are_refused(guest):
    dates = ["60,0,0,1,1,1990", "0,60,0,1,1,1990", "0,0,24,1,1,1990", "0,0,0,0,1,1990", "0,0,0,31,4,1990"]
    dates += ["0,0,0,29,2,2100", "0,0,0,1,13,1990", "0,0,0,1,0,1990", "0,0,0,31,12,1977", "0,0,0,1,1,2115"]
    dates += ["1,0,0,1,1,1990,7"]
    code = "".join(f" lea Date{index},a0\n CALL CheckDate\n REPORT d0\n" for index in range(len(dates)))
    data = "".join(f"Date{index}: dc.w {date},0\n" for index, date in enumerate(dates))
    assert run(guest, code, data) == [0] * len(dates)


def test_a_named_object_is_removed_when_its_last_user_lets_go(guest):
    code = """
 NAME a0,"Thing"
 lea Tags,a1
 CALL AllocNamedObjectA
 move.l d0,a3
 REPORT a3
 rept 2
 sub.l a0,a0
 move.l a3,a1
 CALL AddNamedObject
 REPORT d0
 endr
 sub.l a0,a0
 lea Name,a1
 sub.l a2,a2
 CALL FindNamedObject
 REPORT d0
 move.l a3,a0
 CALL AttemptRemNamedObject
 REPORT d0
 move.l a3,a0
 lea SCRATCH,a1
 CALL RemNamedObject
 REPORT SCRATCH+LN_NAME
 move.l a3,a0
 CALL ReleaseNamedObject
 REPORT SCRATCH+LN_NAME
 sub.l a0,a0
 sub.l a1,a1
 CALL FindNamedObject
 REPORT d0
 move.l a3,a0
 CALL NamedObjectName
 sub.l no_Object(a3),d0
 REPORT d0
 move.l a3,a0
 CALL FreeNamedObject"""
    thing, *found = run(guest, code, 'Tags: dc.l ANO_UserSpace,40,TAG_DONE\nName: dc.b "tHING",0')
    assert found == [1, 0, thing, 0, 0, thing, 0, 40]


def test_unique_numbers(guest):
    assert run(guest, " CALL GetUniqueID\n REPORT d0\n" * 2) == [1, 2]
