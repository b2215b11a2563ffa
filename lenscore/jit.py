"""The options every numba kernel is compiled with, and where the machine code is kept."""

import contextlib
import gzip
import hashlib
import os
import pickle
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent
# Kernels, and the modules whose constants they freeze.
_KERNEL_SOURCES = (
    *(f"{name}.py" for name in ("jit", "lanes", "units", "vectors")),
    *(f"render/{name}.py" for name in ("lensing", "overlays", "sampling", "shading")),
    "spacetimes/**/*.py",
    "lenses/*.py",
    "light/**/*.py",
)

_OPTIONS = {
    # Threads come from one shared pool. parallel=True would abort the server under numba's
    # workqueue layer as soon as two pages drew at once.
    "nogil": True,
    "error_model": "numpy",
    # Not full fastmath: that lets the compiler assume no NaN, and reorder careful sums.
    "fastmath": {"contract", "arcp", "nsz"},
}


def source_digest(package: Path = _PACKAGE) -> str:
    """Fingerprint the kernel sources. Numba alone misses a change to a callee in another file."""
    digest = hashlib.sha256()
    for pattern in _KERNEL_SOURCES:
        for path in sorted(package.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _cache_folder() -> str | None:
    """Return this version's folder of machine code, or None if it cannot be written."""
    root = Path(os.environ.get("LENSCORE_CACHE") or user_cache_path("lenscore"))
    folder = root / f"kernels-{source_digest()}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


CACHE_FOLDER = _cache_folder()


class _CheckedFiles(IndexDataCacheFile):
    """Machine code in gzip, for its checksum: running damaged code would crash the process."""

    def _load_data(self, name: str) -> Any:
        return pickle.loads(gzip.decompress(Path(self._data_path(name)).read_bytes()))

    def _save_data(self, name: str, data: Any) -> None:
        with self._open_for_write(self._data_path(name)) as file:
            file.write(gzip.compress(self._dump(data), 1))


class _ForgivingCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is not kept."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFiles

    def load_overload(self, *wanted: Any) -> Any:
        try:
            return super().load_overload(*wanted)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *compiled: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(*compiled)


def inline(function: Function) -> Function:
    """Compile a helper into each kernel that calls it. It may not create or return an array."""
    # Without _nrt=False, every array passed to a helper costs two atomic reference counts a call.
    return cast(Function, numba.njit(forceinline=True, _nrt=False, **_OPTIONS)(function))


def pasted(function: Function) -> Function:
    """Like `inline`, but never compiled alone. That saves time for a short helper of a long one."""
    return cast(Function, numba.njit(inline="always", _nrt=False, **_OPTIONS)(function))


def routine(function: Function) -> Function:
    """Like `inline`, for a long helper that is seldom reached: it stays a call of its own."""
    return cast(Function, numba.njit(_nrt=False, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep its machine code between runs."""
    compiled = numba.njit(**_OPTIONS)(function)
    if CACHE_FOLDER:
        # Numba reads this global as caching is enabled; other libraries keep their own folder.
        config: Any = numba.config
        theirs, config.CACHE_DIR = config.CACHE_DIR, CACHE_FOLDER
        compiled._cache = _ForgivingCache(function)
        config.CACHE_DIR = theirs
    return cast(Function, compiled)
