"""One small, good file of each kind that users bring. All of it is model-written or simulated."""

import io
import json
import random
import re
from functools import cache
from itertools import cycle
from zipfile import ZIP_DEFLATED, ZipFile

TEXT = (
    "Clean water was scarce that summer, and the farmers had to purchase it in town. "
    "The rapid spread of the town surprised its founders. "
    "The lack of money was the main obstacle to their plans."
)
WORDS = "Word,POS,Meaning\nscarce,adj,乏しい\nabandon,v,捨てる\nobstacle,n,障害\ncarry out,v,行う\n"
TYPED = "Unit 3\n1. scarce (adj) - not enough\n2. abandon, purchase\n- bank.n.01\n• to carry out\n"
GRADED = "word,pos,level\nwater,noun,1\nscarce,adjective,4\nabandon,verb,B2\ncolour/color,noun,2\n"
ROSTER = "Name,Code,TOEIC\nZoë Adams,S001,650.5\nKen Ito,S002,480\nMaría Ruiz,S003,\n"
KEY = "item,key\nQ1,A\nQ2,C\nQ3,B\nQ4,D\nQ5,A\n"
DESIGN = "item,length,rare\nQ1,1,0\nQ2,2,1\nQ3,3.5,0\nQ4,1,1\nQ5,2,0\n"
CALIBRATION = "item,a,b,c\nQ1,1.2,-0.5,0.2\nQ2,0.8,0.1,0.1\nQ3,1.5,1.1,0.25\n"
PROFILES = ["LLL", "LLH", "LHL", "LHH", "HLL", "HLH", "HHL", "HHH"]
ANOVA = "item,profile,p\n" + "".join(
    f"I{n},{profile},{0.3 + n * 7 % 11 / 20:.2f}\n" for n, profile in enumerate(PROFILES * 2)
)
MARKDOWN = f"---\ntitle: Water\nlicence: CC0\n---\n# Water\n\n{TEXT}[^1]\n\n* a *b*\n\n[^1]: Note\n"
PAGE = (
    '<html><head><title>Water</title><link rel="license" href="/by/4.0/"></head><body><nav>Home'
    f'</nav><article><h1>Water</h1><p>{TEXT}<sup><a href="#n">1</a></sup></p><div>{TEXT}<br><br>'
    "<b>So</b> it went.</div></article></body></html>"
)
FEED = (
    '<?xml version="1.0" encoding="utf-8"?><rss version="2.0"><channel><title>News</title><item>'
    f"<title>Water</title><description>&lt;p&gt;{TEXT}</description></item></channel></rss>"
)
JSON_LINES = json.dumps({"text": TEXT, "title": "Water", "licence": "CC0"}) + "\n"
THESAURUS = (
    "scarce (adjective)\nsense: 1 (90%)\nmeans: hard to find\nexample: Food was *scarce*.\n"
    "frames: pred, attr\nkeys: rare, limited [not attr]\neasy: warm\navoid: few\n"
)


def responses(keys: str = "ACBDA") -> str:
    chance = random.Random(0)
    rows = [
        [f"S{n}", *(k if chance.random() < 0.2 + n / 20 else chance.choice("ABCD") for k in keys)]
        for n in range(14)
    ]
    return "".join(f"{','.join(row)}\n" for row in [["id", "Q1", "Q2", "Q3", "Q4", "Q5"], *rows])


def scores() -> str:
    return re.sub(r"\b[BCD]\b", "0", re.sub(r"\bA\b", "1", responses()))


def long_responses() -> str:
    header, *rows = (line.split(",") for line in responses().splitlines())
    cells = (f"{row[0]},{header[n]},{row[n]},{n + 3}\n" for row in rows for n in range(1, 6))
    return "student,item,response,seconds\n" + "".join(cells)


def zipped(members: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(table: str) -> bytes:
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    for line in table.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


def document() -> bytes:
    import docx

    made, file = docx.Document(), io.BytesIO()
    made.add_heading("Water")
    made.add_paragraph("scarce, abandon")
    table = made.add_table(3, 2)
    cells = (cell for row in table.rows for cell in row.cells)
    for cell, word in zip(cells, cycle(["obstacle", "障害", "rapid", "速い"])):
        cell.text = word
    table.cell(1, 0).merge(table.cell(2, 1))
    made.save(file)
    return file.getvalue()


def book(chapter: str = PAGE) -> bytes:
    container = '<container><rootfiles><rootfile full-path="a/book.opf"/></rootfiles></container>'
    package = (
        "<package><metadata><title>Water</title><rights>CC0</rights></metadata><manifest>"
        '<item id="one" href="one.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="one"/></spine></package>'
    )
    members = {"META-INF/container.xml": container, "a/book.opf": package, "a/one.xhtml": chapter}
    return zipped({name: text.encode() for name, text in members.items()})


def pdf(pages: int = 1) -> bytes:
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(file := io.BytesIO(), pageCompression=0)
    for _ in range(pages):
        for number, sentence in enumerate(TEXT.split(". ")):
            canvas.drawString(72, 700 - 14 * number, sentence)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@cache
def stock() -> dict[str, object]:
    """Fill the database with a quiz, a class and its results. Returns their ids and files."""
    from vocabgen import generate
    from vocabgen.services import backups, bank, bank_files, classes, figural, importing, quizzes

    items = generate(text=TEXT, words=["scarce", "purchase", "rapid", "obstacle"], seed=1).items
    items += figural.make(figural.FiguralRequest(count=5 - len(items), seed=1)).items
    bank.add(items, "approved", ["unit-3"])
    quiz = quizzes.create("Water", [item.id for item in items])
    group = classes.import_text("2B", ROSTER)
    wanted = importing.Wanted(quizzes=[quiz.id], classes=["2B"], version="own")
    answers = responses("".join("ABCDEFGHIJ"[item.answer] for item in items))
    sitting = importing.save("results.csv", answers.encode(), wanted).sitting
    backups.back_up(backup := io.BytesIO())
    return {
        "items": [item.model_dump(mode="json") for item in items],
        "quiz": quiz.id,
        "class": group.id,
        "sitting": sitting,
        "answers": answers,
        "bank": bank_files.export(bank.Selection(ids=quiz.ids)).model_dump_json().encode(),
        "backup": backup.getvalue(),
    }


def study() -> bytes:
    from vocabgen.services.pilots.reporting import DEMO, Rehearsal, imagined

    return imagined(DEMO, Rehearsal(students=24)).file("archive.zip").content
