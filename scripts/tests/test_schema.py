import json

import jsonschema
import pytest
from report_fixtures import ROOT, SMALL_RUN, SMALL_STUDY, cell_of, measured

SCHEMA = json.loads((ROOT / "results" / "schema.json").read_text())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)
VARIANT_RUN = (
    *("run", "--structures", "pugh", "--workloads", "find-zipf", "--sizes", "50", "--rounds", "1"),
    *("--pattern", "dense", "--skew", "1.2", "--value-bytes", "64", "--shard", "1/1"),
)


@pytest.mark.parametrize("command", [SMALL_RUN, SMALL_STUDY, VARIANT_RUN], ids=lambda c: c[0])
def test_real_output_meets_the_schema(command):
    VALIDATOR.check_schema(SCHEMA)
    VALIDATOR.validate(measured(*command))


def test_the_schema_refuses_a_failed_cell_with_a_time():
    results = measured(*SMALL_RUN)
    cell_of(results, "pugh").update(status="failed", reason="crashed")
    assert not VALIDATOR.is_valid(results)
