"""Writing a file whole or not at all: first as a draft beside its place, to be moved there."""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path


@contextlib.contextmanager
def draft_beside(path: Path, data: bytes, *, private: bool) -> Iterator[Path]:
    """Yield a new file that holds `data`, safely on disk. It is removed unless it was moved."""
    # Not tempfile. On Windows that retries a folder's refusal for hours, and a file from its
    # folders stays closed to other users wherever it is moved.
    draft = path.with_name(f".lenscore-{secrets.token_hex(8)}.part")
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        draft.write_bytes(data)
        with draft.open("r+b") as file:
            os.fsync(file)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
