import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http.request import validate_host

from kaioi_site import environment


def test_racing_starts_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 16))
    assert len(key) >= 50
    (file,) = tmp_path.iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert environment.secret_key(tmp_path) == key


def test_each_site_has_its_own_key(tmp_path_factory):
    assert len({environment.secret_key(tmp_path_factory.mktemp("site")) for _ in range(2)}) == 2


def test_a_key_is_made_on_a_disk_with_no_hard_links(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr("os.link", refuse)
    assert environment.secret_key(tmp_path) == (tmp_path / "secret_key").read_text()


def test_a_given_key_is_not_written_down(tmp_path, monkeypatch):
    monkeypatch.setenv("KAIOI_SECRET_KEY", "given")
    assert environment.secret_key(tmp_path) == "given"
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (" HTTPS://Kaioi.Example.org:443/ ", "https://kaioi.example.org"),
        ("http://192.168.1.9:8000", "http://192.168.1.9:8000"),
        ("http://[fd00::1]:8000/", "http://[fd00::1]:8000"),
        ("https://貝.example", "https://xn--3j3a.example"),
    ],
)
def test_the_public_url_is_spelled_as_browsers_spell_it(monkeypatch, given, read):
    monkeypatch.setenv("KAIOI_PUBLIC_URL", given)
    assert environment.public_url() == read


@pytest.mark.parametrize(
    "given",
    ["example.org", "ftp://example.org", "https://example.org/kaioi", "http://a:b", "http://["],
)
def test_a_public_url_that_cannot_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("KAIOI_PUBLIC_URL", given)
    with pytest.raises(ImproperlyConfigured, match="KAIOI_PUBLIC_URL"):
        environment.public_url()


def test_allowed_hosts_are_the_sites_own_names_alone(monkeypatch):
    monkeypatch.setenv("KAIOI_ALLOWED_HOSTS", "a.example, b.example")
    hosts = environment.allowed_hosts("https://kaioi.example:8443", ["192.168.1.9"])
    for name in ["localhost", "127.0.0.1", "[::1]", "192.168.1.9", "kaioi.example", "b.example"]:
        assert validate_host(name, hosts)
    assert not validate_host("other.example", hosts)


def test_postgresql_gets_a_pool_and_keeps_its_own_options(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://kai:p%40ss@localhost/kaioi?sslmode=require")
    config = environment.database(tmp_path)
    assert (config["PASSWORD"], config["CONN_MAX_AGE"]) == ("p@ss", 0)
    assert config["OPTIONS"]["pool"]
    assert config["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    "url",
    ["hunter2", "mysql://a:hunter2@localhost/b", "postgres://a:hunter2#@localhost/b", "sqlite://"],
)
def test_a_wrong_database_url_is_refused_without_repeating_it(monkeypatch, tmp_path, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)
