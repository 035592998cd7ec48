import numpy as np
import pytest

from glyphcast.gl import headless


class Canvas:
    size = width, height = 900, 500

    def __init__(self):
        self.ctx = headless()
        self.target = self.ctx.simple_framebuffer(self.size)
        self.target.use()

    def read(self):
        assert self.ctx.error == "GL_NO_ERROR"
        raw = np.frombuffer(self.target.read(components=4), np.uint8)
        return raw.reshape(self.height, self.width, 4)[::-1] / 255

    def shot(self, batch, matrix=None, background=(0, 0, 0, 0), **keywords):
        self.target.clear(*background)
        batch.draw(matrix, **keywords)
        return self.read()

    def ink(self, batch, matrix=None, **keywords):
        return self.shot(batch, matrix, **keywords)[..., 3]


@pytest.fixture
def canvas():
    made = Canvas()
    yield made
    made.ctx.release()
