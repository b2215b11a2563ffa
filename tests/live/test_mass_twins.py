"""The page and the live view give a new mass, or one of a new kind, the same size."""

import dataclasses

import pytest

import lenscore as lc
from lenscore.lenses.masses import KINDS
from lenscore.scene import codec
from lenscore.scene.new_masses import new_mass, size_as

SCENES = {
    name: lc.load_scene(name)
    for name in ("planet", "negative-mass", "einstein-cross", "cluster", "empty-field")
}
SCENES["switched off and too heavy"] = lc.changed(SCENES["planet"], m1_on=False, m1_mass_msun=1e9)
SCENES["far from the origin"] = lc.changed(SCENES["planet"], centre_x_arcsec=1234.5678)
_SIZED = """async ([values, changes, chosen]) => {
  const { withSizes } = await import("./masses.js");
  return apply(values, withSizes(values, changes, chosen)).values;
}"""


def as_the_page_does(scene):
    """The two differ in the sixth digit of a distance, which can tip the last digit of a size."""
    return {
        key: pytest.approx(value, rel=1e-3 * key.endswith("km_s"), abs=1e-9)
        if isinstance(value, float)
        else value
        for key, value in codec.to_values(scene).items()
    }


@pytest.mark.parametrize("name", SCENES)
def test_the_live_view_sizes_masses_as_the_page_does(gpu, name):
    scene = SCENES[name]
    values, masses = codec.to_values(scene), scene.lens.masses
    for number, mass in list(enumerate(masses, 1)) or [(1, None)]:
        more = dataclasses.replace(scene.lens, masses=(*masses, new_mass(scene, mass)))
        added = gpu.page.evaluate(_SIZED, [values, {"masses": len(masses) + 1}, number])
        assert added == as_the_page_does(dataclasses.replace(scene, lens=more))
        for kind in [each for each in KINDS if mass and type(mass) is not KINDS[each]]:
            keys = {"kind": kind} | size_as(scene, mass, KINDS[kind])
            changed = gpu.page.evaluate(_SIZED, [values, {f"m{number}_kind": kind}, number])
            expected = lc.changed(scene, **{f"m{number}_{key}": keys[key] for key in keys})
            assert changed == as_the_page_does(expected)
