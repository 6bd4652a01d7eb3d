from amiga.system.plain import sharing


def test_equal_parts_are_shared_but_a_dict_keeps_its_own_order():
    earlier = {"same": {"list": [1, 2]}, "moved": {"a": 1, "b": 2}}
    shared = sharing({"same": {"list": [1, 2]}, "moved": {"b": 2, "a": 1}}, earlier)
    assert shared["same"] is earlier["same"]
    assert list(shared["moved"]) == ["b", "a"]
