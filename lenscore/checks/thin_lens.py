"""The checks of thin lenses. Each judges one kind of scene, and returns nothing for others."""

import dataclasses
import functools
import math
from dataclasses import dataclass

import numpy as np

from lenscore.checks.check import Check, Kind, named, relative
from lenscore.lenses.distances import FlatLCDM
from lenscore.lenses.images import images_at
from lenscore.lenses.lens import ThinLens
from lenscore.lenses.masses import IsothermalSphere, Mass, PointMass
from lenscore.measure import lensing
from lenscore.scene.files import lens_preset, presets
from lenscore.scene.model import LensScene
from lenscore.theory import thin_lens as theory
from lenscore.theory.thin_lens import Distances
from lenscore.units import ARCSEC, ASTRONOMICAL_UNIT, DAY, PARSEC, SUN_RADIUS

GROUP, TITLE = "thin-lens", "Thin lenses"

_close = functools.partial(relative, GROUP)
_agrees = functools.partial(relative, GROUP, kind=Kind.SECOND_METHOD)


def distances(
    lens: ThinLens, mass: Mass, redshift: float | None, distance_pc: float | None
) -> Distances:
    """Return the closed-form distances to `mass`, and to something at the given depth."""
    if isinstance(space := lens.space, FlatLCDM):
        return Distances.cosmic(mass.redshift or 0, redshift or 0, space.h0, space.omega_m)
    return Distances.nearby(mass.distance_pc or 0, distance_pc or 0)


@dataclass(frozen=True)
class Setting:
    """The masses of a scene that bend its source's light, at their true strength."""

    scene: LensScene

    @classmethod
    def of(cls, scene: LensScene) -> "Setting":
        lens, depth = scene.lens, scene.source_depth
        active = [m for m in lens.masses if m.on and lens.depth_of(m) < depth and _strength(m)]
        return cls(dataclasses.replace(scene, lens=ThinLens(tuple(active), lens.cosmology)))

    @property
    def lens(self) -> ThinLens:
        return self.scene.lens

    @property
    def depth(self) -> float:
        return self.scene.source_depth

    @property
    def source(self) -> tuple[float, float]:
        return self.scene.look.source.place

    @property
    def points(self) -> list[PointMass]:
        """The masses, if all of them are points."""
        found = [mass for mass in self.lens.masses if isinstance(mass, PointMass)]
        return found if len(found) == len(self.lens.masses) else []

    @property
    def star(self) -> PointMass | None:
        """The mass, if there is only one, and it is a positive point."""
        return self.points[0] if len(self.points) == 1 and self.points[0].mass_msun > 0 else None

    @property
    def galaxy(self) -> IsothermalSphere | None:
        """The mass, if there is only one, and it is isothermal."""
        first, *others = *self.lens.masses, None
        return first if isinstance(first, IsothermalSphere) and len(others) == 1 else None

    def distances(self, mass: Mass) -> Distances:
        source = self.scene.look.source
        return distances(self.lens, mass, source.source_redshift, source.source_distance_pc)

    def einstein_radius(self, mass: PointMass) -> float:
        return theory.einstein_radius_arcsec(mass.mass_msun, self.distances(mass))

    def signed(self, mass: PointMass) -> tuple[complex, float]:
        """Return a mass as the closed forms take it: its place, and θ_E² with its sign."""
        squared = math.copysign(self.einstein_radius(mass) ** 2, mass.mass_msun)
        return complex(mass.x_arcsec, mass.y_arcsec), squared

    def offset(self, mass: Mass) -> float:
        return math.dist(self.source, (mass.x_arcsec, mass.y_arcsec))


def _strength(mass: Mass) -> bool:
    return any(getattr(mass, key, 0) for key in ("mass_msun", "sigma_km_s", "shear"))


def limb_check() -> Check:
    """The bend of starlight that grazes the Sun."""
    sun = PointMass(mass_msun=1, distance_pc=ASTRONOMICAL_UNIT / PARSEC)
    limb = SUN_RADIUS / ASTRONOMICAL_UNIT / ARCSEC
    beta, _ = ThinLens((sun,)).source_position(limb, 0, source_distance_pc=1e4)
    exact = float(theory.bend_arcsec(1, SUN_RADIUS))
    return _close("Bend at the Sun's limb", limb - float(beta), exact, 1e-8, "″")


def ring_checks(setting: Setting) -> list[Check]:
    """The ring, both images, their total magnification and their delay, for one point mass."""
    if not (mass := setting.star):
        return []
    radius = setting.einstein_radius(mass)
    checks = [
        _close("Ring's radius", lensing.ring_radius(setting.lens, setting.depth), radius, 1e-8, "″")
    ]
    beta, images = (
        setting.offset(mass) / radius,
        images_at(setting.lens, setting.source, setting.depth),
    )
    if len(images) != 2:
        return checks
    apart = np.hypot(images.x_arcsec - mass.x_arcsec, images.y_arcsec - mass.y_arcsec)
    outer, inner = theory.image_positions(beta)
    delay = theory.point_delay_s(beta, mass.mass_msun, mass.redshift or 0)
    unit, seconds = ("days", DAY) if delay > DAY / 10 else ("ms", 1e-3)
    return [
        *checks,
        _close("Outer image, from the lens", apart.max(), radius * float(outer), 1e-8, "″"),
        _close("Inner image, from the lens", apart.min(), -radius * float(inner), 1e-8, "″"),
        _close(
            "Magnification of a point",
            np.abs(images.magnification).sum(),
            float(theory.paczynski(beta)),
            1e-6,
        ),
        _close("Inner image's delay", images.delay_s[1] / seconds, delay / seconds, 1e-6, unit),
    ]


def flux_checks(setting: Setting) -> list[Check]:
    """The light of a disc behind one point mass, added up over a frame's pixels."""
    if not (mass := setting.star):
        return []
    scene, radius = setting.scene, setting.einstein_radius(mass)
    size = scene.look.source.source_size * scene.telescope.sky_span_arcsec
    half = 1.05 * radius * float(theory.image_positions((setting.offset(mass) + size) / radius)[0])
    summed = lensing.flux_ratio(
        scene, lensing.Window(mass.x_arcsec, mass.y_arcsec, max(half, 1e-6))
    )
    exact = theory.disc_magnification(setting.offset(mass) / radius, size / radius)
    # A pixel treats the map as linear across itself.
    return [_close("Magnification of the disc, summed over pixels", summed, exact, 3e-3)]


def coplanar_checks(setting: Setting) -> list[Check]:
    """The images by one or two point masses in one plane, against a polynomial's roots."""
    masses = setting.points
    depths, places = (
        {setting.lens.depth_of(m) for m in masses},
        {(m.x_arcsec, m.y_arcsec) for m in masses},
    )
    if len(depths) != 1 or not len(places) == len(masses) <= 2 or setting.source in places:
        return []
    mu = images_at(setting.lens, setting.source, setting.depth).magnification
    exact = theory.coplanar_magnifications([*map(setting.signed, masses)], complex(*setting.source))
    checks = [Check(GROUP, "Number of images", mu.size, exact.size, 0.5, kind=Kind.SECOND_METHOD)]
    if mu.size and exact.size:
        checks.append(_agrees("Total magnification", np.abs(mu).sum(), np.abs(exact).sum(), 1e-6))
        checks.append(_agrees("Faintest image", np.abs(mu).min(), np.abs(exact).min(), 1e-6))
    return checks


def two_plane_share(setting: Setting) -> float | None:
    """Return how much of the first bend has acted by the second plane, for two points."""
    if len(setting.points) != 2:
        return None
    near, far = sorted(setting.points, key=setting.lens.depth_of)
    between, whole = (
        distances(setting.lens, near, far.redshift, far.distance_pc),
        setting.distances(near),
    )
    return between.between / between.source * whole.source / whole.between


def two_plane_checks(setting: Setting) -> list[Check]:
    """Where one ray meets the source's plane, behind two point masses."""
    if (share := two_plane_share(setting)) is None:
        return []
    near, far = map(setting.signed, sorted(setting.points, key=setting.lens.depth_of))
    scale = math.sqrt(abs(near[1]) + abs(far[1]))
    theta = far[0] + scale * complex(0.9, 0.7)
    exact = theory.two_plane_source(theta, near, far, share)
    x, y = map(float, setting.lens.shoot(theta.real, theta.imag, setting.depth))
    ray = f"of the ray at ({theta.real:.3g}, {theta.imag:.3g})"
    return [
        Check(GROUP, f"Source x {ray}", x, exact.real, 1e-8 * scale, "″"),
        Check(GROUP, f"Source y {ray}", y, exact.imag, 1e-8 * scale, "″"),
    ]


def weighing_checks(setting: Setting) -> list[Check]:
    """An isothermal galaxy's Einstein radius, and the mass inside it."""
    if not (mass := setting.galaxy):
        return []
    d = setting.distances(mass)
    radii = (
        lensing.critical_radius(setting.lens, setting.depth),
        theory.isothermal_radius_arcsec(mass.sigma_km_s, d),
    )
    traced, exact = (theory.enclosed_mass_msun(radius, d) / 1e10 for radius in radii)
    return [
        _close("Einstein radius", *radii, 1e-8, "″"),
        _close("Mass inside it", traced, exact, 1e-7, "10¹⁰ M☉"),
    ]


def delay_checks(setting: Setting) -> list[Check]:
    """Each later image's delay behind an isothermal galaxy, against the formula in their radii."""
    if not (mass := setting.galaxy):
        return []
    images, d = images_at(setting.lens, setting.source, setting.depth), setting.distances(mass)
    radii = np.hypot(images.x_arcsec - mass.x_arcsec, images.y_arcsec - mass.y_arcsec)
    exact = [theory.isothermal_delay_s(radii[0], radius, d) / DAY for radius in radii]
    return [
        _close(f"Delay of image {k + 1}", images.delay_s[k] / DAY, exact[k], 1e-6, "days")
        for k in range(1, len(images))
    ]


@functools.cache
def all_checks() -> list[Check]:
    wanted = {
        "einstein-ring": (ring_checks, flux_checks),
        "ogle-2011-blg-0462": (ring_checks,),
        "two-planes": (two_plane_checks,),
        "binary-lens": (coplanar_checks,),
        "planet": (coplanar_checks,),
        "negative-mass": (coplanar_checks,),
        "einstein-cross": (weighing_checks, delay_checks),
        "horseshoe": (weighing_checks,),
    }
    checks = [limb_check()]
    for name, judges in wanted.items():
        checks += named(
            [each for judge in judges for each in judge(Setting.of(lens_preset(name)))],
            presets()[name].title,
        )
    return checks
