import os
import subprocess
import tempfile

import pytest
from hypothesis import settings

# The tests keep their font index out of the user's cache.
os.environ["GLYPHCAST_CACHE"] = os.path.join(tempfile.gettempdir(), "glyphcast-test-index")
# A studio that a test starts keeps nothing in the user's data folder.
os.environ["GLYPHCAST_DATA"] = os.path.join(tempfile.gettempdir(), "glyphcast-test-data")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def display():
    """The name of a virtual X11 screen."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1000x600x24", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-noreset"], stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()
