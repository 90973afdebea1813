"""Each folder of `cases/` has a page, the arguments of `extract`, the right records and the reason for them."""

import json
from pathlib import Path

import pytest

# Those of `nested` are apart, as the matcher is not fitted on them.
CASES = sorted(case for area in ("layouts", "nested") for case in Path(__file__).parents[1].glob(f"{area}/cases/*"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_small_case(cli, renderer, tmp_path, case):
    wanted = json.loads((case / "expected.json").read_bytes())
    renderer.render(next(case.glob("page.*"))).save(tmp_path / "page.pagesight")
    arguments = [case / word if word.endswith(".yaml") else word for word in wanted["args"]]
    rows = cli("extract", "page.pagesight", *arguments, "--format", "jsonl").rows
    assert [{name: row[name] for name in wanted["expected"][0]} for row in rows] == wanted["expected"], wanted["why"]
