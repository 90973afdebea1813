import runpy
from pathlib import Path


def test_the_tables_are_what_their_builder_writes():
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "build_tables.py"))
    stored = {it: (tool["FOLDER"] / f"{it.__name__}.json").read_text(encoding="utf-8") for it in tool["BUILDERS"]}
    stale = [builder.__name__ for builder, text in stored.items() if text != tool["render"](builder)]
    assert stale == [], "run tools/build_tables.py"
