"""The instructor's secret, from which every student's lab derives. Page and command share it."""

import contextlib
import os
import secrets
import threading

from platformdirs import user_config_path

from lenscore.params import InputError

_making = threading.Lock()


def instructor_secret() -> str:
    """Return LENSCORE_SECRET, or else the configuration folder's, which is made if need be."""
    if given := os.environ.get("LENSCORE_SECRET", "").strip():
        return given
    path = user_config_path("lenscore") / "secret"
    try:
        with _making:
            path.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.suppress(FileExistsError):
                handle = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
                with os.fdopen(handle, "w") as file:
                    file.write(f"{secrets.token_hex(16)}\n")
            kept = path.read_text(encoding="utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        cause = getattr(error, "strerror", "it is not UTF-8")
        raise InputError(
            f"The labs' secret cannot be kept ({cause}). The instructor can set LENSCORE_SECRET."
        ) from None
    if not kept:
        raise InputError("The labs' secret file is empty. The instructor can restore or delete it.")
    return kept
