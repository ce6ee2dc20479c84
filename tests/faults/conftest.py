import pytest

from tests.faults.scene import Scene
from tests.support.smtp import MailServer


@pytest.fixture
def scene(install, model):
    with MailServer() as smtp:
        scene = Scene(install, model, smtp)
        yield scene
        scene.released.set()
