"""Putting a picture in place of a scene's sky."""

from lenscore.scene import codec
from lenscore.scene.model import Scene


def with_own_sky(scene: Scene) -> Scene:
    """Ask for the user's picture, at its own light: `sky_ev` was set for the sky that it replaces.

    A scene that already asks for a picture keeps its `sky_ev`.
    """
    if scene.look.sky.sky == "picture":
        return scene
    return codec.changed(scene, sky="picture", sky_ev=0)
