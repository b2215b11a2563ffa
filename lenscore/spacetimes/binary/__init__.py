"""Two black holes, as one optical medium."""

from lenscore.spacetimes.binary.pairs import Binary, ChargedPair
from lenscore.spacetimes.binary.staging import TwoHoles

__all__ = ["Binary", "ChargedPair", "TwoHoles"]
