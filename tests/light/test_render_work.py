"""What drawing does and does not spend work on."""

import os
import subprocess
import sys

import pytest

import lenscore as lc
from lenscore import jit
from lenscore.render import tiles
from lenscore.scene import model


@pytest.fixture
def traces(monkeypatch):
    calls = []

    def counted(*arguments, **options):
        calls.append(arguments)
        return lc.trace(*arguments, **options)

    monkeypatch.setattr(model, "trace", counted)
    tiles.CACHE.clear()
    return calls


@pytest.mark.parametrize(
    "change",
    [
        {"sky": "grid"}, {"view": "order"}, {"exposure_ev": 2}, {"doppler_shift": True},
        {"gravitational_redshift": True}, {"time": 50}, {"temperature_k": 9000}, {"disk_outer": 12},
        {"disk_rotation": "counter"}, {"longitude_deg": 40}, {"disk": False},
    ],
    ids=str,
)  # fmt: skip
def test_a_new_look_changes_the_picture_without_tracing(traces, change):
    scene = lc.load_scene("gargantua")
    before, count = lc.render(scene, 160, 90), len(traces)
    assert lc.render(lc.changed(scene, **change), 160, 90) != before
    assert len(traces) == count > 0


def test_a_new_geometry_is_traced(traces):
    scene = lc.load_scene("luminet")
    before, count = lc.render(scene, 160, 90), len(traces)
    assert lc.render(lc.changed(scene, bending=False), 160, 90) != before
    assert len(traces) > count


OVERLAPPING = """
from concurrent.futures import ThreadPoolExecutor
import lenscore as lc
from lenscore.render import tiles
scenes = [lc.load_scene(name) for name in ("gargantua", "kerr-shadow")]
with ThreadPoolExecutor(2) as visitors:
    together = list(visitors.map(lc.render, scenes))
tiles.CACHE.clear()
assert together == [lc.render(scene) for scene in scenes]
"""


def test_overlapping_renders_survive_the_workqueue_layer():
    settings = os.environ | {"NUMBA_THREADING_LAYER": "workqueue"}
    assert subprocess.run([sys.executable, "-c", OVERLAPPING], env=settings).returncode == 0


def test_editing_a_callee_gives_a_new_kernel_cache(tmp_path):
    callee = tmp_path / "spacetimes" / "kerr" / "motion.py"
    callee.parent.mkdir(parents=True)
    callee.write_text("sign = 1")
    before = jit.source_digest(tmp_path)
    callee.write_text("sign = -1")
    assert jit.source_digest(tmp_path) != before


def test_kernels_work_with_nowhere_to_cache_them(tmp_path):
    (tmp_path / "file").touch()
    settings = os.environ | {"LENSCORE_CACHE": str(tmp_path / "file")}
    program = "import lenscore; print(lenscore.Kerr(0).isco())"
    output = subprocess.check_output([sys.executable, "-c", program], env=settings)
    assert float(output) == pytest.approx(6)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"], ids=["index", "machine code"])
def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, suffix):
    program = "from lenscore.spacetimes.kerr.orbits import isco\n"
    program += "print(isco(0.0), len(isco.stats.cache_hits))"

    def run():
        settings = os.environ | {"LENSCORE_CACHE": str(tmp_path)}
        radius, hits = subprocess.check_output(
            [sys.executable, "-c", program], env=settings
        ).split()
        return round(float(radius), 9), int(hits)

    run()
    (path,) = tmp_path.rglob(f"*isco*.{suffix}")
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2] + bytes(64) + data[len(data) // 2 + 64 :])
    assert [run(), run()] == [(6, 0), (6, 1)]
