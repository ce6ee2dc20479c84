"""The real settings, cut off from whatever install and keys the developer's shell points at."""

import atexit
import os
import shutil
import tempfile

from tests.support.environment import is_product_variable

for name in list(filter(is_product_variable, os.environ)):
    del os.environ[name]
os.environ["COLDREAD_DATA"] = tempfile.mkdtemp(prefix="coldread-tests-")
os.environ["COLDREAD_CACHE"] = f"{os.environ['COLDREAD_DATA']}/cache"
atexit.register(shutil.rmtree, os.environ["COLDREAD_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from reviewapp.settings import *  # noqa: E402, F403
from reviewapp.settings import DATA_FOLDER, DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, because threads share an in-memory database without SQLite's usual locking.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
CELERY_BROKER_URL = "memory://localhost/"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client scans the static folders.
WHITENOISE_AUTOREFRESH = True
