import io

from lxml import etree
from PIL import Image

from vocabgen.pictures import Arc, Dot, Label, Picture, Stroke

# Open at the top.
ARC = Arc(centre=(50, 50), radius=40, start=315, sweep=270)


def test_words_stay_text_in_an_svg():
    words = '"><script>\x00]]>'
    label = Label(text=words, at=(5, 5), size=9)
    root = etree.fromstring(Picture(alt=words, width=9, height=9, labels=[label]).svg())
    assert [etree.QName(each).localname for each in root] == ["rect", "path", "text"]
    assert root.get("aria-label") == root[2].text == '"><script> ]]>'


def test_an_arc_runs_clockwise_in_both_formats():
    picture = Picture(alt="", width=100, height=100, arcs=[ARC])
    assert 'd="M78.2843,21.7157A40,40 0 1 1 21.7157,21.7157"' in picture.svg()
    image = Image.open(io.BytesIO(picture.png()))
    top, right, bottom = (image.getpixel(at) for at in [(100, 20), (180, 100), (100, 180)])
    assert (top, right, bottom) == (255, 0, 0)


def test_a_png_has_accented_letters():
    def drawn(text):
        labels = [Label(text=text, at=(15, 22), size=20)]
        return Picture(alt="", width=30, height=30, labels=labels).png()

    assert len({drawn(text) for text in ("ß", "é", "¿", "e", "")}) == 5


def test_an_inset_is_moved_whole():
    inset = Picture(
        alt="inner",
        width=100,
        height=100,
        strokes=[Stroke(points=[(0, 0), (1, 2)])],
        arcs=[ARC],
        dots=[Dot(centre=(3, 4), radius=1)],
        labels=[Label(text="?", at=(5, 6), size=9)],
    )
    whole = Picture(alt="outer", width=300, height=300).with_insets([(inset, 100, 200)])
    assert whole.strokes[0].points == [(100, 200), (101, 202)]
    places = whole.arcs[0].centre, whole.dots[0].centre, whole.labels[0].at
    assert places == ((150, 250), (103, 204), (105, 206))
    assert Picture.model_validate_json(whole.model_dump_json()) == whole
