import pytest

from feedback import search
from tests.feedback.helpers import item

LOG = {
    "time": "制限時間をもっと長くしてほしいです。",
    "projector": "プロジェクターでQRコードが読み取れません。",
    "team": "チーム戦ができるようにしてください。",
    "sound": "Please add a sound when the shells match, as in a café.",
    "button": "The Check button is hidden 100% of the time on my phone.",
}


@pytest.fixture
def names():
    keys = {item(text).pk: name for name, text in LOG.items()}
    return lambda items: [keys[found.pk] for found in items]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("時間", ["time"]),
        ("長", ["time"]),
        ("制限　長く", ["time"]),
        ("ぷろじぇくた", ["projector"]),
        ("ﾌﾟﾛｼﾞｪｸﾀｰ", ["projector"]),
        ("フ\u309aロジェクタ", ["projector"]),
        ("ｑｒコード", ["projector"]),
        ("コート", []),
        ("CAFE", ["sound"]),
        ("phone CHECK", ["button"]),
        ("%", ["button"]),
        ("_", []),
        ("時間 チーム", []),
    ],
)
def test_search_ignores_width_case_and_kind_of_kana(names, query, found):
    assert names(search.matching(query)) == found


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("子どもには制限時間が短すぎると思います", ["time"]),
        ("ぷろじぇくたーでうつらない", ["projector"]),
        ("ﾁｰﾑで遊びたいです", ["team"]),
        ("I would like sounds for matching shells", ["sound"]),
        ("buttons hidden", ["button"]),
        ("背景の色を変えられるようにしてください。", []),
        ("Please add the album that you have", []),
        ("。。。", []),
    ],
)
def test_similar_items_share_a_subject_and_not_just_politeness(names, draft, found):
    assert names(search.similar(draft)) == found


@pytest.mark.parametrize("find", [search.matching, search.similar])
def test_only_public_words_are_found(find):
    for publication in ("waiting", "rejected", "spam", "withdrawn"):
        item("山田太郎 Yamada", publication)
    redacted = item("山田太郎 Yamada: clock", public_text="clock", response="Mended tonight")
    assert list(find("山田太郎")) == list(find("Yamada")) == []
    assert list(find("clock")) == list(find("tonight")) == [redacted]


def test_the_form_is_given_suggestions(client, names):
    page = client.post("/feedback/similar/", {"text": "制限時間\0" + "あ貝" * 5000}).text
    assert LOG["time"] in page
    assert LOG["team"] not in page


def test_a_phrase_without_spaces_finds_the_closest(client, names):
    page = client.get("/feedback/", {"q": "制限時間長く"})
    assert names(page.context["page"]) == ["time"]
    assert "come closest" in page.text
