"""Each product and the studio work for a user whose folders have spaces and other scripts."""

import pytest
from first_use import make_every_product, visit_the_studio
from studio_server import running

from glyphcast.cli.main import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    home = tmp_path / "Zoë's 名 (1) [a]"
    home.mkdir()
    monkeypatch.chdir(home)
    return home


def test_every_product_is_made(folder):
    def run(words):
        assert main(words) == 0

    make_every_product(run, folder)


def test_the_studio_serves_its_page_a_gallery_and_a_file(folder):
    with running(folder) as server:
        visit_the_studio(server)
