"""Each folder of `cases/` has a page, the arguments of `extract`, the right records and the reason for them."""

import json
from pathlib import Path

import pytest

CASES = sorted(path.parent for path in Path(__file__).parent.glob("cases/*/expected.json"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_small_case(cli, renderer, tmp_path, case):
    wanted = json.loads((case / "expected.json").read_bytes())
    renderer.render(next(case.glob("page.*"))).save(tmp_path / "page.pagesight")
    rows = cli("extract", "page.pagesight", *wanted["args"], "--format", "jsonl").rows
    assert [{name: row[name] for name in wanted["expected"][0]} for row in rows] == wanted["expected"], wanted["why"]
