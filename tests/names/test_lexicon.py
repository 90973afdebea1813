import pytest

from pagesight.tagging.names import gathering
from pagesight.tagging.names.lexicon import Lexicon, load_lexicon

SMALL = Lexicon._make(frozenset({field, "ä b"}) for field in Lexicon._fields)


@pytest.fixture
def gatherings(monkeypatch):
    calls = []
    monkeypatch.setattr(gathering, "gather_lexicon", lambda: calls.append(1) or SMALL)
    return calls


def test_the_libraries_fill_every_list():
    words = gathering.gather_lexicon()
    examples = Lexicon("maria", "novak", "anna", "service", "taming", "deutschland", "lisbon")
    for example, section in zip(examples, words, strict=True):
        assert example in section


def test_words_are_gathered_once(tmp_path, gatherings):
    assert load_lexicon(tmp_path) == load_lexicon(tmp_path) == SMALL
    assert len(gatherings) == 1


def test_a_damaged_cache_is_replaced(tmp_path, gatherings):
    load_lexicon(tmp_path)
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:-9])
    assert load_lexicon(tmp_path) == load_lexicon(tmp_path) == SMALL
    assert len(gatherings) == 2


def test_the_cache_need_not_be_writable(tmp_path, gatherings):
    (tmp_path / "file").touch()
    assert load_lexicon(tmp_path / "file" / "folder") == SMALL
