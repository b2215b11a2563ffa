"""The manual agrees with the product."""

import re
import runpy

from lenscore.folders import APP
from lenscore.scene import files
from lenscore.teaching import guides

DOCS = APP / "docs"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_table_of_keys_is_current():
    assert (DOCS / "scenes.md").read_text("utf-8") == runpy.run_path(DOCS / "keys.py")[
        "updated_page"
    ]()


def test_the_example_of_a_guide_is_one(tmp_path, monkeypatch):
    monkeypatch.setattr(guides, "GUIDES", tmp_path)
    (tmp_path / "kerr.toml").write_text(*examples("teaching.md", "toml"), encoding="utf-8")
    assert "\\theta" in guides.guide_of("kerr", files.load_scene("kerr-shadow")).reveal


def test_the_examples_work():
    names = {}
    exec("\n".join(examples("usage.md", "python")), names)
    assert names["picture"].size == (960, 540)
    assert {
        len(files.from_bytes(text.encode()).problems) for text in examples("scenes.md", "json")
    } == {0}
