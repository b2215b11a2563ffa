"""A radio telescope's picture, and the ring that is measured in it."""

import math

import numpy as np
import pytest
from PIL import Image

import lenscore as lc
from lenscore.measure.telescope import ring

M87 = lc.load_scene("m87")


@pytest.mark.parametrize("beam_uas", [4, 20, 60])
def test_a_small_source_is_as_wide_as_the_beam_even_where_that_overflows_the_frame(beam_uas):
    # The disk is 0.4 µas across, in a frame 3.8 µas high: it widens a 4 µas beam by under 1%.
    scene = lc.changed(M87, hole_msun=3.25e7, span=200, inclination_deg=0, spin=0)
    seen = ring(lc.changed(scene, beam_uas=beam_uas))
    gaussian = 0.5 ** ((2 * seen.radius / beam_uas) ** 2)
    np.testing.assert_allclose(1 - seen.brightness[:70], 1 - gaussian[:70], rtol=0.03, atol=1e-5)


@pytest.mark.parametrize("hole_msun", [1e9, 1])
def test_the_live_view_draws_a_beam_wider_than_its_frame_too(gpu, hole_msun):
    scene = lc.changed(M87, beam_uas=60, hole_msun=hole_msun)
    ours, live = (
        np.asarray(each, float) for each in (lc.render(scene, 160, 90), gpu.picture(scene, 160, 90))
    )
    # The beam is over three frames wide, so even a corner has most of the peak's light.
    assert ours[0, 0, 1] == 255
    assert np.abs(ours - live).mean() < 1.5


def test_a_ring_of_unresolved_rays_has_no_diameter():
    starved, whole = ring(lc.changed(M87, step_budget=6)), ring(M87)
    assert starved.unresolved > 0.2
    assert math.isnan(starved.diameter)
    assert (whole.unresolved, whole.cropped, math.isnan(whole.diameter)) == (0, False, False)


def test_a_ring_larger_than_the_frame_has_no_diameter():
    seen = ring(lc.changed(M87, spin=0, span=15, beam_uas=1))
    assert (seen.cropped, math.isnan(seen.diameter)) == (True, True)


def test_the_telescope_sees_your_own_picture_and_no_stand_in():
    black = Image.new("RGB", (2, 1))
    assert lc.render(M87, 64, 36, picture=black) == lc.render(M87, 64, 36)
