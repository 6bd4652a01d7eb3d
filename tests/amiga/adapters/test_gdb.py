"""`amiga gdb`, packet by packet."""

import contextlib
import socket
import subprocess

import pytest

from tests.amiga.adapters.programs import COUNTER, DIVIDER, SPINNER
from tests.amiga.adapters.remote import Remote
from tests.amiga.guests import WRITER
from tests.amiga.system.test_programs import HEADER

PC = 17


@pytest.fixture
def connect(start, tmp_path):
    def connect(source, *options):
        (tmp_path / "game.s").write_text(source, encoding="utf-8")
        process = start("gdb", "game.s", *options, stdin=subprocess.PIPE)
        return process, Remote(process.stdout, process.stdin)

    return connect


def test_registers_memory_and_mistakes(connect):
    process, remote = connect(COUNTER)
    assert remote.ask("?").startswith("T05")
    registers, table = remote.ask("g"), remote.value("table")
    assert (len(registers), int(registers[-8:], 16)) == (18 * 8, remote.value("start"))
    assert remote.ask(f"G12345678{registers[8:]}") == remote.ask("P9=00000abc") == "OK"
    assert (remote.value("d0"), remote.value("a1")) == (0x12345678, 0xABC)

    assert remote.ask(f"M{table:x},1:ff") == remote.ask(f"X{table + 1:x},3:}}\x03}}]\x03") == "OK"
    assert remote.ask(f"m{table:x},5") == "ff237d0305"

    assert remote.ask("qNoSuchThing") == remote.ask("Z9,0,0") == remote.ask("") == ""
    for packet in ("mzz", "p99", "G00", "Mfc0000,1:55", f"M{table:x},2:55", "Z0,1001,2", "P11=1", "qRcmd,f", "Z2,0,0"):
        assert remote.ask(packet) == "E01"
    assert "did you mean stack" in remote.monitor("stak")
    for damaged in (b"$g#00", b"$" + b"0" * 0x10000 + b"#00"):
        remote.send_bytes(damaged)
        assert remote.incoming.read(1) == b"-"
    whole = remote.ask("g")
    remote.send_bytes(b"noise-")
    assert remote.answer() == whole
    remote.send("k")
    assert (process.wait(), process.stderr.read()) == (0, b"")


def test_breakpoints_and_watchpoints_in_both_directions(connect):
    _, remote = connect(COUNTER)
    start, bump, count = map(remote.value, ("start", "bump", "count"))
    assert remote.ask(f"Z0,{bump:x},2") == "OK"
    assert remote.ask("c") == remote.ask("vCont;c") == "T05swbreak:;thread:1;"
    assert (remote.register(PC), remote.register(0)) == (bump, 1)
    assert (remote.ask("bc"), remote.register(0)) == ("T05swbreak:;thread:1;", 0)
    assert (remote.ask("s"), remote.register(PC)) == ("T05thread:1;", bump + 2)
    assert (remote.ask("bs"), remote.register(PC)) == ("T05thread:1;", bump)
    assert remote.ask(f"z0,{bump:x},2") == remote.ask(f"Z2,{count:x},2") == "OK"

    for packet, value in [("c", 1), ("c", 2), ("bc", 1), ("bc", 0), ("c", 1)]:
        assert (remote.ask(packet), int(remote.ask(f"m{count:x},2"), 16)) == (f"T05watch:{count:x};thread:1;", value)
    remote.ask(f"z2,{count:x},2")
    remote.ask(f"vCont;r{bump:x},{count:x}:1;c")
    assert start < remote.register(PC) < bump
    assert "replaylog:begin" in remote.ask("bc")
    assert remote.ask("c") == "W07"


def test_a_crash_is_a_signal_at_its_instruction(connect):
    _, remote = connect(DIVIDER)
    assert (remote.ask("c")[:3], remote.register(PC)) == ("T08", remote.value("divide+2"))
    assert remote.ask("C08") == "X08"


def test_ctrl_c_stops_a_run_and_writes_are_kept_when_the_client_goes(connect, tmp_path):
    process, remote = connect(HEADER + WRITER.replace("	rts\n", SPINNER), "--keep-writes")
    remote.send("c")
    assert remote.packet() == "O" + b"saved\n".hex()
    remote.send_bytes(b"\x03")
    assert remote.answer().startswith("T02")
    assert "saved the machine" in remote.monitor("save game.state")
    remote.send("c")
    process.stdin.close()
    assert (process.wait(), (tmp_path / "score").read_bytes()) == (0, b"12345")


def test_a_port_is_on_loopback_and_its_client_writes_no_file(connect, tmp_path):
    process, _ = connect(COUNTER, "--port", "0")
    host, port = process.stderr.readline().split()[-1].decode().split(":")
    assert host == "127.0.0.1"
    with socket.create_connection((host, int(port))) as browser, contextlib.suppress(ConnectionError):
        browser.sendall(b"POST / HTTP/1.1\r\n\r\n$k#6b")
        assert browser.recv(1) == b""
    with socket.create_connection((host, int(port))) as connection, connection.makefile("rwb") as stream:
        remote = Remote(stream, stream)
        assert remote.register(PC) == remote.value("start")
        for command in ("save a.state", "save a.raw 0 4", "picture a.png", "trace a.txt"):
            assert "no file is written" in remote.monitor(command)
        assert "register-cache" in remote.monitor("step")
    assert process.wait() == 0
    assert [path.name for path in tmp_path.iterdir()] == ["game.s"]


def test_a_file_that_cannot_run_gets_one_line(connect):
    process, _ = connect("	mvoe	d0,d1\n")
    assert (process.wait(), process.stdout.read().strip(b"+"), process.stderr.read().count(b"\n")) == (125, b"", 1)
