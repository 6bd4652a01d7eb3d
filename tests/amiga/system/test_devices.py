"""The list of devices, volumes and assigns."""

from amiga.system.codes import SHARED_LOCK, Error
from amiga.system.device_list import DLT_DIRECTORY
from amiga.system.structures import DeviceList, DevProc, to_bptr
from tests.amiga.system.rig import Rig
from tests.kickstart.guest import Guest

DEVICES, VOLUMES, ASSIGNS = 1 << 2, 1 << 3, 1 << 4


def names(rig, flags):
    entry, found = rig.LockDosList(flags), []
    while entry := rig.NextDosEntry(entry, flags):
        found.append(rig.text(DeviceList(rig.memory, entry).dl_Name + 1))
    return sorted(found)


def test_the_list_has_devices_volumes_and_assigns_and_follows_changes():
    rig = Rig({"data/a": b"1"})
    assert names(rig, DEVICES) == ["CON", "DF0", "DH0", "RAM", "RAW"]
    assert names(rig, VOLUMES) == ["Program", "Ram Disk"]
    rig.AssignPath("Data", "data")
    rig.AssignLock("fonts", 0)
    assert names(rig, ASSIGNS) == ["C", "DATA", "DEVS", "ENV", "L", "LIBS", "S", "SYS", "T"]


def test_an_assigns_entry_has_a_lock_that_works_and_outlasts_unlocking():
    rig = Rig({"data/a": b"1"})
    rig.AssignPath("Data", "data")
    entry = rig.FindDosEntry(rig.LockDosList(ASSIGNS), "data", ASSIGNS)
    lock, buffer = to_bptr(DeviceList(rig.memory, entry).dl_Lock), rig.place(bytes(40))
    rig.UnLock(lock)
    assert rig.NameFromLock(lock, buffer, 40) and rig.text(buffer) == "Program:data"
    assert rig.RemDosEntry(entry) and rig.read("Data:a") is None


def test_a_program_can_link_in_an_assign_of_its_own():
    rig = Rig({"data/a": b"1"})
    entry = rig.MakeDosEntry("Mine", DLT_DIRECTORY)
    DeviceList(rig.memory, entry).dl_Lock = 4 * rig.Lock("data", SHARED_LOCK)
    assert rig.AddDosEntry(entry) and rig.read("mine:a") == b"1"
    assert not rig.AddDosEntry(rig.MakeDosEntry("MINE", DLT_DIRECTORY)) and rig.error == Error.OBJECT_EXISTS
    assert rig.RemDosEntry(entry) and rig.read("mine:a") is None


def test_getdeviceproc_locks_the_directory_that_a_name_starts_from():
    rig = Rig({})
    buffer, before = rig.place(bytes(40)), dict(rig.allocated)
    found = DevProc(rig.memory, rig.GetDeviceProc("T:absent/file", 0))
    assert rig.NameFromLock(to_bptr(found.dvp_Lock), buffer, 40) and rig.text(buffer) == "Ram Disk:T"
    assert not rig.GetDeviceProc("T:absent/file", found.address) and rig.error == Error.NO_MORE_ENTRIES
    rig.FreeDeviceProc(found.address)
    assert rig.allocated == before


def test_a_disk_tool_finds_a_drives_device_and_layout_without_any_call(tmp_path):
    code = """
FOLLOW macro
 move.l \\1,a0
 add.l a0,a0
 add.l a0,a0
 endm
 OPENLIB "dos.library"
 move.l dl_Root(a6),a0
 FOLLOW rn_Info(a0)
 lea di_DevInfo(a0),a0
Next: FOLLOW (a0)
 tst.l dn_Type(a0)
 bne.s Next
 move.l a0,a2
 FOLLOW dn_Name(a2)
 REPORT (a0)
 FOLLOW dn_Startup(a2)
 move.l a0,a2
 FOLLOW fssm_Device(a2)
 REPORT 2(a0)
 FOLLOW fssm_Environ(a2)
 REPORT de_BlocksPerTrack(a0)
 REPORT de_HighCyl(a0)"""
    found = Guest(tmp_path).run(code, includes="dos/dosextens dos/filehandler")
    assert found == [int.from_bytes(b"\3DF0"), int.from_bytes(b"rack"), 11, 79]
