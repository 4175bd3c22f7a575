"""The pure checks. Nothing here opens a socket."""

import pytest

from vocabgen.errors import InputError
from vocabgen.passages.online.addresses import is_public, parse

NOT_PUBLIC = """
    127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.100
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1
    ff0e::1 ::ffff:127.0.0.1 ::ffff:100.64.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: 2001::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_addresses_that_are_not_global(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["93.1.2.3", "2a00:1::1", "::ffff:93.1.2.3", "64:ff9b::93.1.2.3"]
)
def test_global_addresses(address):
    assert is_public(address)


@pytest.mark.parametrize(
    "url",
    [
        "file:///notes.txt",
        "ftp://a.test/",
        "notes.txt",
        "http://",
        "http://a.test:x/",
        "http://[::",
    ],
)
def test_only_http_and_https(url):
    with pytest.raises(InputError) as raised:
        parse(url)
    assert raised.value.code == "bad-url"


def test_a_password_is_refused_and_not_repeated():
    with pytest.raises(InputError) as raised:
        parse("https://me:secret@a.test/")
    assert "secret" not in raised.value.message


def test_urls_as_people_paste_them():
    target = parse(" HTTPS://Wiki.Test/wiki/Café au lait#History ")
    assert (target.host, target.port) == ("wiki.test", 443)
    assert target.url == "https://wiki.test/wiki/Caf%C3%A9%20au%20lait"


def test_a_listed_port_allows_no_other():
    assert parse("http://wiki.test:8080/").is_listed(["wiki.test:8080"])
    assert parse("http://[::1]:8080/").is_listed(["[::1]:8080"])
    assert not parse("http://wiki.test/").is_listed(["wiki.test:8080"])
    assert not parse("http://wiki.test.other.test/").is_listed(["wiki.test"])
