from datetime import timedelta
from xml.etree import ElementTree

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from feedback import changelog
from feedback.models import ChangelogEntry, MeToo
from games.models import Player
from tests.feedback.helpers import MARKUP, browser_of, item, queries_for

ATOM = {"": "http://www.w3.org/2005/Atom"}


def entry(title="Longer limits", answers=(), **fields):
    made = ChangelogEntry.objects.create(title=title, **{"is_published": True} | fields)
    made.answers.set(answers)
    return made


def listed(client, **query):
    return list(client.get("/feedback/", query).context["page"])


def test_both_logs_start_empty(client):
    assert "Nothing has been published yet" in client.get("/feedback/").text
    assert "no entries yet" in client.get("/changelog/").text
    assert (
        ElementTree.fromstring(client.get("/changelog/feed/").content).find("entry", ATOM) is None
    )
    assert changelog.last_updated() is None


@pytest.mark.parametrize("publication", ["waiting", "rejected", "spam", "withdrawn"])
def test_no_public_page_tells_of_what_is_not_public(client, publication):
    hidden = item("SECRET", publication, response="SECRET")
    shown = item("SECRET clock", public_text="clock", duplicate_of=hidden, status="duplicate")
    item("SECRET", publication, duplicate_of=shown)
    public = entry(answers=[hidden, shown])
    draft = entry("SECRET", [shown], is_published=False)
    early = entry("SECRET", [shown], date=timezone.localdate() + timedelta(days=1))
    paths = ["/feedback/", "/changelog/", "/changelog/feed/"]
    for path in [*paths, shown.get_absolute_url(), public.get_absolute_url()]:
        page = client.get(path).text
        assert "clock" in page
        assert "SECRET" not in page
        assert hidden.key not in page
    for thing in (hidden, draft, early):
        assert client.get(thing.get_absolute_url()).status_code == 404
    assert client.post(hidden.get_absolute_url() + "me-too/").status_code == 404
    assert changelog.last_updated() == public.date


def test_text_stays_text(client):
    original = item(MARKUP, response=MARKUP)
    copy = item(MARKUP, duplicate_of=original)
    change = entry(MARKUP, [original], body=MARKUP)
    pages = [client.get(thing.get_absolute_url()) for thing in (original, copy, change)]
    pages += [client.get("/feedback/", {"q": MARKUP}), client.get("/changelog/")]
    pages += [client.post("/feedback/similar/", {"text": MARKUP})]
    for page in pages:
        assert escape(MARKUP) in page.text
        assert "<script>alert" not in page.text


def test_filters_order_and_paging(client):
    wanted = item(kind="bug", status="done")
    MeToo.objects.create(feedback=wanted, player=Player.objects.create())
    others = [item(f"Idea {n}") for n in range(21)]
    assert listed(client) == others[:0:-1]
    assert listed(client, page=2) == listed(client, page=99) == [others[0], wanted]
    assert listed(client, kind="bug") == listed(client, status="done") == [wanted]
    assert listed(client, kind="bug", status="planned") == []
    assert listed(client, order="wanted")[0] == wanted
    assert "?kind=idea&amp;page=2" in client.get("/feedback/?kind=idea").text


@pytest.mark.parametrize(
    "value", ["%00", "%ED%A0%80", "-1", "9" * 5000, "%E3%83%BC", "'%22%5C"], ids=len
)
def test_odd_queries_still_get_the_page(client, value):
    item()
    query = "&".join(f"{name}={value}" for name in ("q", "kind", "status", "order", "page"))
    for path in ("/feedback/", "/changelog/", "/feedback/sent/"):
        assert client.get(f"{path}?{query}").status_code == 200


def test_more_items_cost_no_more_queries():
    client = browser_of(Player.objects.create())
    paths = ("/feedback/", "/changelog/", "/changelog/feed/")
    first = item()
    entry(answers=[first])
    before = [queries_for(client, path) for path in paths]
    for _ in range(5):
        entry(answers=[item(duplicate_of=first)])
    assert [queries_for(client, path) for path in paths] == before


def test_me_too_counts_once_a_person_and_can_be_taken_back(client):
    sender = Player.objects.create()
    wish = item(sender=sender)
    url = wish.get_absolute_url() + "me-too/"
    for person in (client, client, Client(), browser_of(sender)):
        person.post(url)
    page = client.get("/feedback/").text
    assert "2 people said" in page
    assert 'aria-pressed="true"' in page
    back = client.post(url, {"undo": "1", "next": "/feedback/?kind=idea"})
    assert back.url == f"/feedback/?kind=idea#item-{wish.key}"
    assert wish.me_toos.count() == 1
    assert client.post(url, {"next": "//example.com/"}).url == wish.get_absolute_url()
    assert client.get(url).status_code == 405


def test_the_feed_is_atom_whatever_an_entry_holds(client, settings):
    settings.PUBLIC_URL = "https://kai.example"
    wish = item("Bell\x07")
    change = entry(f"A\x0b\x1b\ufffe{MARKUP}", [wish], body=f"\x01{MARKUP}]]>")
    answer = client.get("/changelog/feed/")
    assert answer["Content-Type"].startswith("application/atom+xml")
    feed = ElementTree.fromstring(answer.content)
    for required in ("id", "title", "updated", "author/name", "entry/id", "entry/updated"):
        assert feed.findtext(required, namespaces=ATOM)
    assert feed.findtext("entry/title", namespaces=ATOM) == f"A\n{MARKUP}"
    assert (
        feed.find("entry/link", ATOM).get("href") == f"https://kai.example/changelog/{change.key}/"
    )
    html = feed.findtext("entry/summary[@type='html']", namespaces=ATOM)
    assert escape(MARKUP) in html
    assert f'href="https://kai.example{wish.get_absolute_url()}"' in html
