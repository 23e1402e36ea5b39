import pytest

from parties.codes import new_code, read_code


def test_new_codes_are_readable_and_spell_no_word():
    codes = {new_code() for _ in range(500)}
    assert len(codes) > 495
    for code in codes:
        assert len(code) == 6
        assert not set(code) & set("0O1IL")
        assert not code.isalpha()
        assert read_code(code.lower()) == code


@pytest.mark.parametrize(
    "typed",
    [
        "AB34CD",
        " ab34cd\n",
        "ａｂ３\u3000４ｃｄ",
        "AB3-4CD",
        "AB3ー4CD",
        "AB3ｰ4CD",
        "ab−34–cd",
        "A B 3 4 C D",
        "「AB34CD」",
        "\u200bAB34CD.",
        "あｂ３４ｃｄ",
        "https://kaioi.example/p/AB34CD/",
        "http://192.168.1.5:8000/p/ab34cd/screen/?openExternalBrowser=1",
        "kaioi.example/join/?code=AB3-4CD",
        "https://line.me/R/share?text=https%3A%2F%2Fkaioi.example%2Fp%2FAB34CD%2F",
        "貝覆いで遊ぼう！\nhttps://shell2.example/p/AB34CD/?openExternalBrowser=1\nまってるね",
        "コードはＡＢ３４ＣＤです",
        "THANKS! The code AB3 4CD works until 234567",
        "thanks, try ab34cd",
    ],
)
def test_a_code_is_found_however_it_arrives(typed):
    assert read_code(typed) == "AB34CD"


@pytest.mark.parametrize(
    "typed",
    ["", "AB34C", "AB34CDE", "AB04CD", "\x00\ud800", "many thanks", "https://ab34cd.example/"],
)
def test_text_without_a_code_gives_none(typed):
    assert read_code(typed) is None
