"""A scene as the query of a link."""

from collections.abc import Mapping

from lenscore.params import InputError
from lenscore.scene import codec
from lenscore.scene.files import preset_scene
from lenscore.scene.keys import DEFAULTS
from lenscore.scene.model import RayScene, Scene


def to_query(scene: Scene) -> dict[str, str]:
    """Write what differs from the declared defaults, which are part of the format.

    A link never leans on a preset, since a teacher may edit those.
    """
    values = codec.to_values(scene).items()
    return {"format": str(codec.FORMAT)} | {
        key: codec.as_text(value) for key, value in values if value != DEFAULTS[key]
    }


def from_query(query: Mapping[str, str], fallback: Scene) -> codec.Outcome:
    """Read a link. Its values apply to the preset named by `scene`, if there is one.

    Otherwise a link with `format` is complete, and one without, as typed by hand, changes
    `fallback`.
    """
    changes, base, problems = dict(query), fallback, []
    try:
        if "format" in changes:
            base = RayScene()
            codec.check_format(changes.pop("format"))
    except InputError as error:
        problems.append(str(error))
    try:
        if "scene" in changes:
            base = preset_scene(changes.pop("scene"))
    except InputError as error:
        problems.append(str(error))
    outcome = codec.apply(base, changes)
    return codec.Outcome(outcome.scene, problems + outcome.problems)
