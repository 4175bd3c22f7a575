import json

import pytest
from feedgenerator import Atom1Feed, Rss201rev2Feed

from vocabgen.errors import InputError, LimitError
from vocabgen.items import Origin
from vocabgen.passages import readers
from vocabgen.passages.readers import read, read_text
from vocabgen.passages.readers.decoding import decode

FIRST = "Water was scarce in the hills that summer, and the wells ran low before the harvest."
SECOND = "The farmers met in the hall and agreed to share what was left until the rain came."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["café", "don’t", "naïve\r\n“so”"])
def test_short_texts_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_plain_text_is_untouched_and_its_source_is_only_a_name(tmp_path):
    text = "  Water  was\r\nscarce.\r\n\r\n"
    (tmp_path / "dry.txt").write_bytes(text.encode("utf-8-sig"))
    assert read_text(tmp_path / "dry.txt") == (text, Origin(source="dry.txt"))


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("a.txt", b"", "empty-file"),
        ("a.txt", b" \r\n", "empty-file"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0", "binary-file"),
        ("a.rtf", rb"{\rtf1 Rain.}", "unknown-format"),
        ("a.html", b"<nav>Menu</nav><ul><li><a href='/'>Home</a></ul>", "no-article"),
        ("a.xml", b"<quiz/>", "not-a-feed"),
        ("a.xml", b'<?xml version="1.0" encoding="\xb9"?><rss/>', "damaged-file"),
        pytest.param("a.html", b"<div>" * 2000 + b"Rain came today.", "damaged-file", id="deep"),
        ("a.pdf", b"Rain.", "damaged-file"),
        ("a.docx", b"Rain.", "damaged-file"),
        ("a.epub", b"PK\x03\x04", "damaged-file"),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "encrypted-file"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(name, data, code):
    with pytest.raises(InputError, match=name) as raised:
        read(name, data)
    assert raised.value.code == code


def test_missing_and_oversized_files(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"a\.txt"):
        read_text(tmp_path / "a.txt")
    monkeypatch.setattr(readers, "MAX_FILE_BYTES", 10)
    (tmp_path / "a.txt").write_text(FIRST)
    with pytest.raises(LimitError, match=r"a\.txt"):
        read_text(tmp_path / "a.txt")


@pytest.mark.parametrize("title", ["Wells: a history", '"Wells: a history"'])
def test_markdown(title):
    source = (
        f"---\ntitle: {title}\nlicense: CC0\n---\n# Dry years\n\n"
        "Water was **scarce** in the\n[hills](hills.md).[^1] ![A well](well.png)\n\n"
        "```\nx = 1\n```\n\n[^1]: A diary.\n"
    )
    [(text, origin)] = read("a.MD", source.encode())
    assert text == "Dry years\n\nWater was scarce in the hills."
    assert (origin.title.strip('"'), origin.licence) == ("Wells: a history", "CC0")


def test_markdown_takes_its_title_from_its_heading():
    assert read("a.md", b"# *Dry* years\n\nRain fell.")[0][1].title == "Dry years"


def test_a_web_page_gives_its_article_and_origin():
    html = f"""<html><head><title>Wells</title><link rel="canonical" href="https://hills.test/w">
    <script>var scarce;</script></head><body><nav><a href="/">Home</a></nav>
    <article><p>{FIRST}<sup><a href="#n">1</a></sup></p>
    <figure><img src="w.png"><figcaption>A dry well.</figcaption></figure><p>{SECOND}</p></article>
    <footer>About us. <a rel="license" href="https://creativecommons.org/licenses/by-nc/4.0/">Terms
    </a></footer></body></html>"""
    origin = Origin(title="Wells", source="https://hills.test/w", licence="CC BY-NC 4.0")
    assert read("a.html", html.encode()) == [(f"{FIRST}\n\n{SECOND}", origin)]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize("around", ["{}", f"<article><p>{FIRST * 2}</p>{{}}<p>{SECOND * 2}</p>"])
@pytest.mark.parametrize(
    "html",
    [
        "<div>The tide rose<h4>Later</h4></div>",
        "<div>The tide <b>ro</b>se<div>Later</div></div>",
        "<p>The tide rose<br><br>Later</p>",
        "<ul><li>The tide rose</li><li>Later</li></ul>",
    ],
)
def test_fault_13_words_are_not_glued(name, around, html):
    assert "The tide rose\n\nLater" in read(name, around.format(html).encode())[0][0]


def test_json_lines_name_a_bad_line_and_keep_the_rest():
    good = {"text": f"{FIRST}\u2028", "title": 1984, "url": "https://a.test", "license": "CC0"}
    lines = [json.dumps(good, ensure_ascii=False), "{oops", "", "[1]", json.dumps({"text": SECOND})]
    data, faults = "\r\n".join(lines).encode(), []
    assert read("a.jsonl", data, faults.append) == [
        (good["text"], Origin(title="1984", source="https://a.test", licence="CC0")),
        (SECOND, Origin(source="a.jsonl")),
    ]
    assert [fault.message[:17] for fault in faults] == ["Line 2 of a.jsonl", "Line 4 of a.jsonl"]
    with pytest.raises(InputError, match="Line 2"):
        read("a.jsonl", data)


@pytest.mark.parametrize("kind", [Rss201rev2Feed, Atom1Feed])
def test_feed_files(kind):
    feed = kind("Hill news", "https://hills.test/", "News", feed_copyright="CC BY 4.0")
    feed.add_item("Wells & rain", "https://hills.test/w", f"<p>{FIRST}</p><p>{SECOND}</p>")
    origin = Origin(title="Wells & rain", source="https://hills.test/w", licence="CC BY 4.0")
    assert read("a.xml", feed.writeString("utf-8").encode()) == [(f"{FIRST}\n\n{SECOND}", origin)]


def test_a_feed_file_cannot_name_another_file(tmp_path):
    (tmp_path / "b.xml").write_text(Rss201rev2Feed("News", "/", "News").writeString("utf-8"))
    with pytest.raises(InputError, match="not an RSS"):
        read("a.xml", bytes(tmp_path / "b.xml"))


def test_a_feed_that_breaks_off_is_named_but_a_bare_ampersand_is_not():
    start = "<rss version='2.0'><channel><item><description>Salt & rain.</description></item>"
    faults = []
    assert read("a.rss", f"{start}</channel></rss>".encode())[0][0] == "Salt & rain."
    assert len(read("a.rss", f"{start}<item><desc".encode(), faults.append)) == 1
    assert [fault.code for fault in faults] == ["damaged-file"]


def test_a_feed_whose_elements_overlap():
    with pytest.raises(InputError, match="breaks off"):
        read("a.rss", b'<rss \0="2.0"></title></title><item><description></title></description>')


def test_html_left_in_a_json_line():
    line = json.dumps({"text": "Water was <b>scarce</b>.&nbsp;So it went.\n\nRain came."})
    assert read("a.jsonl", line.encode())[0][0] == "Water was scarce. So it went.\n\nRain came."


def test_one_stray_control_character_does_not_make_a_file_binary():
    assert read("a.txt", b"Rain\0 came.")[0][0] == "Rain\0 came."
