import pytest

from amiga import Amiga
from amiga.conformance.runner import Runner
from amiga.conformance.suite import Needs, bundled_suite

SUITE = bundled_suite()
E_PHASES = 5  # a long PAL field moves the E clock by one CCK against the beam


@pytest.fixture(scope="module")
def runner():
    return Runner(SUITE, Amiga)


@pytest.mark.parametrize("probe", SUITE.probes, ids=lambda probe: probe.name)
def test_probe(runner, probe):
    assert list(map(str, runner.run(probe).differences)) == []


@pytest.mark.parametrize("frames", range(1, E_PHASES))
def test_cia_probes_pass_at_every_phase_of_the_e_clock(frames):
    def late(*arguments, **options):
        amiga = Amiga(*arguments, **options)
        amiga.run(frames=10 + frames)
        return amiga

    runner = Runner(SUITE, late)
    assert [probe.name for probe in SUITE.probes if probe.chip == "CIA" and not runner.run(probe).passed] == []


def test_probes_pass_in_the_opposite_order():
    runner = Runner(SUITE, Amiga)
    assert [probe.name for probe in reversed(SUITE.probes) if not runner.run(probe).passed] == []


@pytest.mark.parametrize("video", ["pal", "ntsc"])
def test_the_disk_boots_and_reports_every_probe_that_needs_no_host(tmp_path, video):
    (tmp_path / "suite.adf").write_bytes(SUITE.disk())
    amiga = Amiga(tmp_path / "suite.adf", video=video)
    for _ in range(80):
        if b"probes passed\r\n" in amiga.serial.output:
            break
        amiga.run(frames=100)
    offered = Needs[video.upper()] | Needs.SLOW
    names = [probe.name for probe in SUITE.probes if probe.needs in offered]
    *lines, score = amiga.serial.output.decode("latin-1").splitlines()[2:]
    assert [(line.split(":")[0], line.split()[-1]) for line in lines] == [(name, "ok") for name in names]
    assert score == f"{len(names)} of {len(names)} probes passed"
