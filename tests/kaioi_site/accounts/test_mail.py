import pytest
from django.core.exceptions import ImproperlyConfigured

from kaioi_site.accounts.mail import Mail, from_environment


@pytest.fixture(autouse=True)
def _good_settings(monkeypatch):
    monkeypatch.setenv("KAIOI_MAIL_URL", "smtp+tls://me%40example.org:se%2Fcret@mail.example.org")
    monkeypatch.setenv("KAIOI_MAIL_FROM", "貝覆い <kaioi@example.org>")
    monkeypatch.setenv("KAIOI_PUBLIC_URL", "https://kaioi.example.org")


def test_the_url_is_read():
    expected = ("mail.example.org", 587, "me@example.org", "se/cret", "貝覆い <kaioi@example.org>")
    assert from_environment() == Mail("smtp+tls", *expected)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KAIOI_MAIL_URL", ""),
        ("KAIOI_MAIL_URL", "mail.example.org"),
        ("KAIOI_MAIL_URL", "smtps://me:se/cret@mail.example.org"),
        ("KAIOI_MAIL_URL", "smtps://mail.example.org:port"),
        ("KAIOI_MAIL_FROM", "Kai-oi"),
        ("KAIOI_PUBLIC_URL", ""),
    ],
)
def test_a_wrong_setting_is_named_without_the_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        from_environment()
    assert "cret" not in str(raised.value)
