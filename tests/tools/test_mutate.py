"""Running the mutations takes a compile each, but it is quick to see that they still fit the source."""

import pytest

from amiga.conformance.suite import bundled_suite
from tools.mutate import MUTATIONS, ROOT, SHORTCUTS, probe


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.fault)
def test_a_mutation_names_one_place_and_a_test_that_exists(mutation):
    assert (ROOT / "amiga" / "core" / mutation.file).read_text(encoding="utf-8").count(mutation.old) == 1
    assert mutation.test in (SHORTCUTS, *(probe(each.name) for each in bundled_suite().probes))
