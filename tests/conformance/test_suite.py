import re

from amiga.conformance.suite import SOURCE, Evidence, Needs, bundled_suite
from amiga.media.filesystem.bootblock import boot_state

SUITE = bundled_suite()


def test_there_are_at_least_200_probes_with_distinct_names():
    assert len({probe.name for probe in SUITE.probes}) == len(SUITE.probes) >= 200


def test_every_probe_expects_something_and_names_its_evidence():
    assert [probe.name for probe in SUITE.probes if not (probe.evidence and (probe.values or probe.pixels))] == []


def test_a_probe_that_expects_pixels_is_left_off_the_disks_run():
    assert [probe.name for probe in SUITE.probes if probe.pixels and Needs.HOST not in probe.needs] == []


def test_a_probe_knows_its_line_in_the_source():
    for probe in SUITE.probes:
        file, line = probe.source.split(":")
        assert f"PROBE\t{probe.name}," in (SOURCE.parent / file).read_text().splitlines()[int(line) - 1]


def test_the_flags_are_those_of_the_assembly_source():
    for flag in (*Evidence, *Needs):
        assert SUITE.symbols[flag.name] == flag.value


def test_the_disk_has_a_valid_bootblock_of_its_own():
    assert boot_state(SUITE.disk()) == "custom"


def test_a_failure_fits_on_one_line_of_the_disks_screen():
    longest = max(len(probe.name) for probe in SUITE.probes)
    assert longest + len(" FAIL word 10 is 0000 not 0000") < SUITE.symbols["COLUMNS"]


def test_the_accuracy_page_names_only_probes_that_exist():
    page = (SOURCE.parents[2] / "docs" / "accuracy.md").read_text()
    assert set(re.findall(r"`([a-z0-9]+(?:_[a-z0-9]+){2,})`", page)) <= {probe.name for probe in SUITE.probes}


def test_a_measurement_or_a_report_cites_its_source_and_nothing_else_does():
    cited = Evidence.HARDWARE | Evidence.CHANGELOG
    assert [probe.name for probe in SUITE.probes if bool(probe.evidence & cited) != bool(probe.citation)] == []
