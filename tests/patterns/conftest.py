"""Small pages of one invented site."""

import pytest


@pytest.fixture(scope="session")
def page(render_html):
    return lambda body: render_html(f'<!doctype html><html lang="en"><meta charset="utf-8">{body}')


@pytest.fixture
def file(tmp_path):
    return tmp_path / "pattern.yaml"
