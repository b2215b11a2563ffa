"""The things that can bend light."""

from dataclasses import dataclass
from typing import TypeAlias

from lenscore.params import InputError, Settings, param

FARTHEST_ARCSEC = 1e6


def offset(label: str, of: str) -> float:
    """Declare an angle from the origin, whose slider spans the field."""
    return param(
        0.0, label, unit="″", low=-FARTHEST_ARCSEC, high=FARTHEST_ARCSEC, step=0.002,
        slider=(-0.9, 0.9), slider_times="field_arcsec", help=f"Where {of} is on the sky.",
    )  # fmt: skip


def redshift_of(what: str, default: float) -> float | None:
    return param(
        default, f"{what} redshift", low=1e-4, high=1100, slider=(0.02, 8), optional=True,
        help="How far away it is, in an expanding universe.",
    )  # fmt: skip


def distance_of(what: str, default: float) -> float | None:
    return param(
        default, f"{what} distance", unit="pc", low=1e-7, high=1e7, slider=(100, 20_000),
        optional=True, help="How far away it is, inside the Galaxy. A parsec is 3.26 light years.",
    )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class _Placed(Settings):
    on: bool = param(True, "Switched on", help="Switched off, it bends nothing.")
    x_arcsec: float = offset("Lens, rightwards", "its centre")
    y_arcsec: float = offset("Lens, upwards", "its centre")
    redshift: float | None = redshift_of("Lens", 0.5)
    distance_pc: float | None = distance_of("Lens", 4000.0)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.redshift is None) == (self.distance_pc is None):
            raise InputError("A mass needs either a redshift or a distance_pc.")


@dataclass(frozen=True, kw_only=True)
class PointMass(_Placed):
    """A mass much smaller than its Einstein ring. A negative one is hypothetical."""

    mass_msun: float = param(
        1e12, "Mass", unit="M☉", low=-1e16, high=1e16, slider=(1e9, 1e14), signed=True,
        slider_if=("space", "galaxy", (1e-4, 100)), help="In masses of the Sun.",
    )  # fmt: skip
    radius_km: float = param(
        0.0, "Body's radius", unit="km", low=0, high=1e10, step=1e4, slider=(0, 2e6),
        help="It hides what is behind it. With 0, it is a black hole and hides only its shadow.",
    )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class IsothermalSphere(_Placed):
    """A galaxy whose stars and dark matter move equally fast at every radius."""

    sigma_km_s: float = param(
        250.0, "Speed of its stars", unit="km/s", low=0, high=3000, step=1, slider=(0, 500),
        slider_if=("space", "galaxy", (0, 30)),
        help="The velocity dispersion, σ. The Einstein radius grows as σ².",
    )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class _Turned(_Placed):
    angle_deg: float = param(
        0.0, "Angle", unit="°", low=-180, high=180, step=1,
        help="Anticlockwise from rightwards: of the long axis, or of the mass that causes a shear.",
    )  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class IsothermalEllipsoid(IsothermalSphere, _Turned):
    """The same, flattened without changing the mass inside any contour of density."""

    axis_ratio: float = param(
        0.7, "Axis ratio", low=0.1, high=1, step=0.01, help="Short over long. 1 is round."
    )


@dataclass(frozen=True, kw_only=True)
class Shear(_Turned):
    """The tide of something outside the picture."""

    shear: float = param(
        0.1, "Shear", low=0, high=0.9, step=0.005, slider=(0, 0.5),
        help="γ for an infinitely distant source. A nearer one feels D_LS / D_S of it.",
    )  # fmt: skip


Mass: TypeAlias = PointMass | IsothermalSphere | Shear
KINDS: dict[str, type[Mass]] = {
    "point": PointMass,
    "sphere": IsothermalSphere,
    "ellipsoid": IsothermalEllipsoid,
    "shear": Shear,
}
