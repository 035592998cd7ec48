import os
import tempfile

from hypothesis import settings

# The tests keep their font index out of the user's cache.
os.environ["GLYPHCAST_CACHE"] = os.path.join(tempfile.gettempdir(), "glyphcast-test-index")
# A studio that a test starts keeps nothing in the user's data folder.
os.environ["GLYPHCAST_DATA"] = os.path.join(tempfile.gettempdir(), "glyphcast-test-data")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
