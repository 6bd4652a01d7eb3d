import stat
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from amiga.host.names import guest_name, host_name, is_hidden

AWKWARD = st.lists(st.sampled_from(["con", "AUX", "lpt1", "%", "%41", "%3F", "%2E", *'. ?*"\\<|\nxé']), min_size=1)


@given(AWKWARD.map("".join))
def test_any_name_of_a_guest_is_a_plain_name_on_windows_and_comes_back(name):
    spelt = host_name(name)
    assert guest_name(spelt) == name
    assert PureWindowsPath(spelt).parts == (spelt,) and not set(spelt) & set('<>:"\\|?*\n')
    assert spelt[0] != "." and spelt[-1] not in ". "
    assert spelt.partition(".")[0].rstrip(" ").lower() not in ("con", "aux", "lpt1")


@pytest.mark.parametrize("name", ["Save Game.1", "console", "100%", "Größe"])
def test_an_ordinary_name_is_spelt_as_it_is(name):
    assert host_name(name) == guest_name(name) == name


@pytest.mark.parametrize("name", ["my%20file", "a%2Fb", "a%3Ab"])
def test_a_hosts_name_that_only_looks_escaped_stays(name):
    assert guest_name(name) == name


def test_each_hosts_notion_of_hidden_counts():
    assert is_hidden(".ssh", SimpleNamespace())
    assert is_hidden("AppData", SimpleNamespace(st_file_attributes=stat.FILE_ATTRIBUTE_HIDDEN))
    assert is_hidden("Library", SimpleNamespace(st_flags=stat.UF_HIDDEN))
    assert not is_hidden("game", SimpleNamespace(st_file_attributes=stat.FILE_ATTRIBUTE_ARCHIVE, st_flags=0))
