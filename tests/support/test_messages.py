import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import playodds as po
from playodds.support import messages
from playodds.support.languages import game_words
from playodds.support.messages import Message, Plural, local_digits

TOYS = Plural("{n} toy", "{n} toys")
POLISH = """
msgid "{n} toy"
msgid_plural "{n} toys"
msgstr[0] "{n} zabawka"
msgstr[1] "{n} zabawki"
msgstr[2] "{n} zabawek"

msgid "Tie"
msgstr "Remis"

msgctxt "clothes"
msgid "Tie"
msgstr "Krawat"

#, fuzzy
msgid "Seat"
msgstr "Set"
"""


def test_a_third_language_is_one_file(tmp_path, monkeypatch):
    (tmp_path / "pl.po").write_text(POLISH, encoding="utf-8")
    monkeypatch.setattr(messages, "LOCALES", str(tmp_path))
    with po.use_language("pl"):
        assert [TOYS(count) for count in (1, 22, 5)] == ["1 zabawka", "22 zabawki", "5 zabawek"]
        assert [Message("Tie")(), Message("Tie", "clothes")()] == ["Remis", "Krawat"]
        assert [Message("Seat")(), Message("New")()] == ["Seat", "New"]
        assert local_digits("1,234.5") == "1\N{NO-BREAK SPACE}234,5"
    assert TOYS(1000) == "1,000 toys"


@pytest.mark.parametrize("spelling", ["de", "DE", " de-AT", "de_DE.UTF-8"])
def test_a_language_holds_for_its_own_thread(spelling):
    with po.use_language(spelling), ThreadPoolExecutor(1) as pool:
        assert local_digits("1,234.5") == "1.234,5"
        pool.submit(po.use_language, "en").result()
        assert (pool.submit(local_digits, "0.5").result(), local_digits("0.5")) == ("0.5", "0,5")


def test_an_unknown_language_is_refused(cli):
    refused = cli("odds", "hopp-toddler", "--lang", "German")
    assert (refused.status, refused.out) == (2, "")
    assert "'German'; playodds has en and de" in refused.err


def test_english_needs_no_babel():
    code = "import sys; from playodds.cli import main; main(['odds', 'hopp-toddler']); sys.exit('babel' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_the_gallery_speaks_german_and_a_users_game_keeps_its_words():
    class Own:
        title = "Game of the Goose {"

    with po.use_language("de"):
        assert game_words(po.load("goose"), "Game of the Goose") == "Gänsespiel"
        assert [game_words(Own(), text) for text in (Own.title, "trapped", "Tie")] == [Own.title, "trapped", "Tie"]
