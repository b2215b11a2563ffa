"""Lenscore: how gravity bends light, measured from traced rays beside the closed forms."""

from lenscore.lenses.distances import Euclidean, FlatLCDM
from lenscore.lenses.images import Images, find_images
from lenscore.lenses.lens import ThinLens
from lenscore.lenses.masses import IsothermalEllipsoid, IsothermalSphere, PointMass, Shear
from lenscore.params import InputError
from lenscore.render.frame import render
from lenscore.scene.codec import changed
from lenscore.scene.files import load_scene
from lenscore.scene.model import LensScene, RayScene, Scene
from lenscore.spacetimes.binary import Binary, ChargedPair
from lenscore.spacetimes.cameras import Camera, DistantCamera
from lenscore.spacetimes.kerr import Kerr
from lenscore.spacetimes.quality import Quality
from lenscore.spacetimes.raymap import Fate, RayMap
from lenscore.spacetimes.schwarzschild import Schwarzschild
from lenscore.spacetimes.tracing import trace
from lenscore.spacetimes.wormhole import Ellis, JamesWormhole
from lenscore.theory.inspiral import Inspiral

__all__ = [
    "Binary",
    "Camera",
    "ChargedPair",
    "DistantCamera",
    "Ellis",
    "Euclidean",
    "Fate",
    "FlatLCDM",
    "Images",
    "InputError",
    "Inspiral",
    "IsothermalEllipsoid",
    "IsothermalSphere",
    "JamesWormhole",
    "Kerr",
    "LensScene",
    "PointMass",
    "Quality",
    "RayMap",
    "RayScene",
    "Scene",
    "Schwarzschild",
    "Shear",
    "ThinLens",
    "changed",
    "find_images",
    "load_scene",
    "render",
    "trace",
]
