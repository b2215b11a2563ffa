"""What Windows does differently, simulated on whatever system runs the tests."""

import os
import subprocess
import sys

# On Windows, tempfile takes a refusal for a clash of names, and tries two billion more.
REFUSE_WRITING = """
import os, sys
def refuse(event, details):
    if event.startswith("tempfile.") and str(details[0]).startswith(os.environ["LOCKED"]):
        os._exit(99)
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if writes and str(details[0]).startswith(os.environ["LOCKED"]):
        raise PermissionError(13, "Access is denied")
sys.addaudithook(refuse)
"""


def python(program, *arguments, **settings):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=os.environ | settings, capture_output=True)


def test_a_kernel_cache_that_may_not_be_written_is_read_and_never_probed(tmp_path):
    program = "from lenscore.spacetimes.kerr.orbits import isco\n"
    program += "print(round(isco(0.0), 9), len(isco.stats.cache_hits))"
    settings = {"LENSCORE_CACHE": str(tmp_path), "LOCKED": str(tmp_path)}
    runs = [python(lock + program, **settings) for lock in (REFUSE_WRITING, "", REFUSE_WRITING)]
    assert [each.stdout.split() for each in runs] == [[b"6.0", b"0"]] * 2 + [[b"6.0", b"1"]]
