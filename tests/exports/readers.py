"""Read each export back as a student would meet it, with code that the exports do not share."""

import csv
import io
import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

import docx
import openpyxl
from lxml import etree, html

HERE = Path(__file__).parent
TAGS = {"div", "p", "br", "strong", "em", "img", "ol", "li"}


class Read(NamedTuple):
    question: str
    options: list[str]
    answer: int
    feedback: str | None = None
    pictures: int = 0


def shown(markup):
    """The text of some HTML, in which a picture is its `alt`. No other markup may come through."""
    root = html.fragment_fromstring(markup or "", create_parent="div")
    assert {node.tag for node in root.iter()} <= TAGS
    return words(root)


def words(root):
    for node in root.iter("{*}p", "{*}br", "{*}img"):
        node.tail = f" {node.get('alt', '')} {node.tail or ''}"
    return " ".join("".join(root.itertext()).split())


def from_html(question, options, answer, feedback):
    pictures = "".join([question, *options]).count("<img ")
    return Read(shown(question), list(map(shown, options)), answer, shown(feedback), pictures)


def unzip(content):
    archive = ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def node(*arguments, given):
    done = subprocess.run(["node", *arguments], input=given, capture_output=True, cwd=HERE)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def as_moodle_parses(content):
    """It drops each piece of text that the parser reports alone and that is only white space."""
    builder, parser = ElementTree.TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = lambda piece: piece.strip(" \t\n") and builder.data(piece)
    parser.Parse(content, True)
    return builder.close()


def moodle(content):
    for question in as_moodle_parses(content).iterfind("question[@type='multichoice']"):
        answers = question.findall("answer")
        for part in (question.find("questiontext"), *answers):
            used = re.findall(r'src="@@PLUGINFILE@@/(\w+\.png)"', part.findtext("text"))
            assert used == [file.get("name") for file in part.iterfind("file")]
        yield from_html(
            question.findtext("questiontext/text"),
            [answer.findtext("text") for answer in answers],
            [answer.get("fraction") for answer in answers].index("100"),
            question.findtext("generalfeedback/text"),
        )


def gift(content):
    parse = "require('gift-pegjs').parse(require('fs').readFileSync(0, 'utf8'))"
    category, *questions = node("-p", f"JSON.stringify({parse})", given=content)
    assert category["type"] == "Category"
    for question in questions:
        assert question["type"] == "MC"
        choices = question["choices"]
        assert all(c["weight"] is None and c["text"]["format"] == "html" for c in choices)
        yield from_html(
            question["stem"]["text"],
            [choice["text"]["text"] for choice in choices],
            [choice["isCorrect"] for choice in choices].index(True),
            (question["globalFeedback"] or {}).get("text"),
        )


def aiken(content):
    for block in content.decode().strip().split("\n\n"):
        question, *options, answer = block.splitlines()
        assert not re.match(r"[A-Z][.)]|ANSWER:", question)
        assert all(re.match(r"[A-Z]\. \S", option) for option in options)
        yield Read(question, [o[3:] for o in options], ord(answer.removeprefix("ANSWER: ")) - 65)


def canvas(content):
    files = unzip(content)
    manifest = etree.fromstring(files["imsmanifest.xml"])
    listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert {*listed, "imsmanifest.xml"} == set(files)
    assert set(re.findall(r"FILEBASE%24/([\w/.]+)", files[listed[0]].decode())) <= set(files)
    for item in etree.fromstring(files[listed[0]]).iterfind(".//{*}item"):
        labels = item.findall(".//{*}response_label")
        options = [label.find(".//{*}mattext") for label in labels]
        yield from_html(
            item.findtext("{*}presentation/{*}material/{*}mattext"),
            [
                # A picture is followed by its caption.
                option.text.partition("/> ")[0] + "/>"
                if option.get("texttype") == "text/html"
                else option.text.replace("&", "&amp;").replace("<", "&lt;")
                for option in options
            ],
            [label.get("ident") for label in labels].index(item.findtext(".//{*}varequal")),
            item.findtext("{*}itemfeedback//{*}mattext"),
        )


def qti(content):
    files = unzip(content)
    manifest = etree.fromstring(files["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert {*listed, "imsmanifest.xml"} == set(files)
    for name in etree.fromstring(files["test.xml"]).xpath("//@href"):
        root = etree.fromstring(files[name])
        assert set(root.xpath("//@src")) <= listed
        choices = list(root.iter("{*}simpleChoice", "{*}qti-simple-choice"))
        (key,) = root.iter("{*}value", "{*}qti-value")
        (body,) = root.iter("{*}itemBody", "{*}qti-item-body")
        feedback = "".join(map(words, root.iter("{*}modalFeedback", "{*}qti-modal-feedback")))
        answer = [choice.get("identifier") for choice in choices].index(key.text)
        options, pictures = list(map(words, choices)), len(root.xpath("//@src"))
        for choice in choices:
            choice.getparent().remove(choice)
        yield Read(words(body), options, answer, feedback, pictures)


def import_deck(collection, content):
    from anki.collection import ImportAnkiPackageRequest

    path = Path(collection.path).with_name("deck.apkg")
    path.write_bytes(content)
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))


def anki(content):
    from anki.collection import Collection

    with tempfile.TemporaryDirectory() as folder:
        collection = Collection(str(Path(folder, "collection.anki2")))
        import_deck(collection, content)
        cards = [collection.get_card(card) for card in collection.find_cards("", "c.due")]
        assert not any(card.question_av_tags() for card in cards)
        notes = [card.note().fields for card in cards]
        collection.close()
    for question, options, answer, feedback in notes:
        yield from_html(
            question, re.findall("<li>(.*?)</li>", options), ord(answer[0]) - 65, feedback
        )


def kahoot(content):
    sheet = openpyxl.load_workbook(io.BytesIO(content), data_only=True).worksheets[0]
    assert sheet["B8"].value.startswith("Question")
    for _, question, *options, _, answer in sheet.iter_rows(min_row=9, values_only=True):
        yield Read(question, list(filter(None, options)), answer - 1)


def h5p(content):
    files = unzip(content)
    for question in json.loads(files["content/content.json"])["questions"]:
        params = question["params"]
        answers = params["answers"]
        if media := params.get("media"):
            assert files[f"content/{media['type']['params']['file']['path']}"][1:4] == b"PNG"
        yield from_html(
            params["question"],
            [answer["text"] for answer in answers],
            [answer["correct"] for answer in answers].index(True),
            answers[0]["tipsAndFeedback"].get("chosenFeedback"),
        )._replace(pictures=int(bool(media)))


def gforms(content):
    form = node("forms_mock.js", given=content)
    assert form["setIsQuiz"]
    for before, item in zip(form["items"], form["items"][1:], strict=False):
        if item["type"] == "choice":
            yield Read(
                f"{item['setHelpText']} {item['setTitle']}",
                [choice["value"] for choice in item["setChoices"]],
                [choice["isCorrect"] for choice in item["setChoices"]].index(True),
                item.get("setFeedbackForIncorrect", {"text": ""})["text"],
                int(before.get("setImage") == {"type": "image/png", "signature": "PNG"}),
            )


def from_table(header, *rows):
    for row in (dict(zip(header, cells, strict=True)) for cells in rows):
        options = [row[name] for name in header if name.startswith("option_") and row[name]]
        question = " ".join(row[name] or "" for name in ("passage", "attribution", "stem"))
        yield Read(question, options, ord(row["answer"]) - 65, row["feedback"] or "")


def comma_separated(content):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert not any(cell.lstrip().startswith(tuple("=+@")) for row in rows for cell in row)
    return from_table(*([cell.removeprefix("'") for cell in row] for row in rows))


def xlsx(content):
    # A formula has no stored value, so it would read as empty.
    return from_table(*openpyxl.load_workbook(io.BytesIO(content), data_only=True)["Items"].values)


def word_text(content):
    return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs)


READERS = {
    **{reader.__name__: reader for reader in (moodle, gift, aiken, canvas, anki, kahoot, h5p)},
    **{"gforms": gforms, "qti21": qti, "qti30": qti, "csv": comma_separated, "xlsx": xlsx},
}
