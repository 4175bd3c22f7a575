"""Result files as each platform lays them out, for questions read back from our own exports."""

import csv
import io
import json
import re
import secrets
from html import unescape
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree
from openpyxl import Workbook

from vocabgen.exports.options import Options
from vocabgen.items import Item, Measures, Passage
from vocabgen.services import bank, exporting, quizzes

WORDS = {
    "scarce": ["warm", "rare", "dirty", "noisy"],
    "purchase": ["buy", "carry", "mend", "hide"],
    "rapid": ["late", "odd", "quick", "calm"],
    "obstacle": ["reason", "helper", "prize", "barrier"],
    "conceal": ["show", "hide", "paint", "count"],
    "fragile": ["delicate", "heavy", "cheap", "round"],
    "vacant": ["busy", "tall", "empty", "new"],
    "assist": ["blame", "follow", "warn", "help"],
}
KEYS = dict(zip(WORDS, [1, 0, 2, 3, 1, 0, 2, 3], strict=True))


def item(word, options=None, opening="One morning the teacher wrote, on the board,"):
    start = len(opening) + 1
    return Item(
        id=secrets.token_hex(8),
        target=word,
        lemma=word,
        pos="a",
        sense=f"{word}.a.01",
        level=4,
        passage=Passage(
            text=f"{opening} {word}.\nNobody knew it.", start=start, end=start + len(word)
        ),
        stem=f'The word "{word}" in the passage is closest in meaning to',
        options=options or WORDS[word],
        answer=KEYS[word],
        profile="XXX",
        measures=Measures(
            fk_grade=5, flesch_ease=80, dale_chall=6, similarity=0.1, distractor_level=2
        ),
        text_id=word,
        definition="a word",
    )


def quiz_of(items=None, title="Week 1"):
    items = items or list(map(item, WORDS))
    bank.add(items)
    return quizzes.create(title, [each.id for each in items])


def export(quiz, format, letter=None):
    return exporting.quiz(quiz.id, letter, exporting.format_named(format), Options()).content


class Asked(NamedTuple):
    text: str
    options: list[str]
    key: str


def from_moodle(quiz, letter=None):
    def flat(html):
        html = re.sub("<strong>(.*?)</strong>", lambda bold: bold[1].upper(), html)
        return unescape(re.sub("<.*?>", "", html.replace("</p>", "\n\n"))).strip()

    return [
        Asked(
            flat(question.findtext("questiontext/text")),
            [flat(answer.text) for answer in question.iterfind("answer/text")],
            flat(question.findtext("answer[@fraction='100']/text")),
        )
        for question in etree.fromstring(export(quiz, "moodle", letter)).iterfind("*[answer]")
    ]


def from_canvas(quiz):
    def flat(node):
        return unescape(re.sub("<.*?>", "", node.findtext(".//{*}mattext")))

    archive = ZipFile(io.BytesIO(export(quiz, "canvas")))
    name = next(name for name in archive.namelist() if re.fullmatch(r"(.+)/\1\.xml", name))
    asked = []
    for node in etree.fromstring(archive.read(name)).iter("{*}item"):
        options = {label.get("ident"): flat(label) for label in node.iter("{*}response_label")}
        key = options[node.findtext(".//{*}varequal")]
        asked.append(Asked(flat(node.find("{*}presentation")), list(options.values()), key))
    return asked


def from_forms(quiz, letter=None):
    script = export(quiz, "gforms", letter).decode()
    questions = json.loads(script.partition("const QUIZ = ")[2].rstrip("; \n"))["questions"]
    return [Asked(q["stem"], q["options"], q["options"][q["answer"]]) for q in questions]


def from_paper(quiz, letter):
    export(quiz, "text", letter)
    return [Asked(i.stem, i.options, i.key) for i in quizzes.paper(quiz.id, letter).items]


def sit(asked, students=6):
    """Each student's answers. Two in three are right, whatever order the options are in."""

    def answer(student, question):
        wrong = sorted(set(question.options) - {question.key})
        return question.key if (student + len(question.key)) % 3 else wrong[student // 3 % 3]

    return [[answer(student, question) for question in asked] for student in range(students)]


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue().encode("utf-8-sig")


def as_xlsx(rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def _table(head, lead, asked, answers, headings, cells):
    header = head + [h for n, question in enumerate(asked, 1) for h in headings(n, question)]
    rows = [
        lead(s) + [c for q, a in zip(asked, own, strict=True) for c in cells(s, q, a)]
        for s, own in enumerate(answers, 1)
    ]
    return [header, *rows]


MOODLE = "Last name,First name,Email address,State,Started on,Completed,Time taken,Grade/10.00"


def _attempt(s):
    times = ["9 November 2025  9:15 AM", "9 November 2025  9:27 AM", "12 mins 3 secs"]
    return [str(s), "Student", f"s{s}@example.org", "Finished", *times, "5.00"]


def moodle_responses(asked, answers):
    def cells(s, q, answer):
        own = q.options[s % 4 :] + q.options[: s % 4]
        return [f"{q.text}\n: {'; '.join(own)}", answer or "-", q.key]

    def headings(n, _):
        return [f"Question {n}", f"Response {n}", f"Right answer {n}"]

    return _table(MOODLE.split(","), _attempt, asked, answers, headings, cells)


def moodle_unticked(asked, answers):
    return [row[:8] + row[9::3] for row in moodle_responses(asked, answers)]


def moodle_grades(asked, answers):
    def cells(_, q, answer):
        return ["-" if not answer else "1.25" if answer == q.key else "0.00"]

    rows = _table(
        MOODLE.split(","), _attempt, asked, answers, lambda n, _: [f"Q. {n} /1.25"], cells
    )
    return [*rows, ["Overall average", *[""] * 6, "5.00", *["0.83"] * len(asked)]]


def canvas_classic(asked, answers):
    rows = _table(
        ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"],
        lambda s: [f"Student {s}", 900 + s, f"S{s}", "1A", 7, "", "2025-11-09 09:27:00 UTC", 1],
        asked,
        answers,
        lambda n, q: [f"{1200 + n}: {q.text}", "1.0"],
        lambda _, q, answer: ["", ""] if answer is None else [answer, float(answer == q.key)],
    )
    return [rows[0] + ["n correct", "n incorrect", "score"], *([*r, 5, 3, 5.0] for r in rows[1:])]


def canvas_new(asked, answers):
    head = "Name,ID,SISID,SectionIDs,SectionNames,SectionSISIDs,Submitted,ElapsedTime,Attempt"
    rows = _table(
        head.split(","),
        lambda s: [f"Student {s}", 900 + s, "", 7, "1A", "", "2025-11-09 09:27:00 UTC", "0:12", 1],
        asked,
        answers,
        lambda _, q: ["ItemID", "ItemType", q.text, "EarnedPoints", "Status"],
        lambda _, q, answer: [len(q.text), "choice", answer, float(answer == q.key), "Graded"],
    )
    tail = ["NumberOfCorrect", "NumberOfIncorrect", "NoResponse", "PointsPossible", "OverallScore"]
    return [rows[0] + tail, *([*row, 5, 3, 0, 8, 5] for row in rows[1:])]


def google(asked, answers):
    return _table(
        ["Timestamp", "Total score", "Your name", "Your name [Score]", "Your name [Feedback]"],
        lambda s: ["2024/12/22 11:49:31 AM GMT+8", "5.00 / 8", f"Student {s}", "-- / 0", ""],
        asked,
        answers,
        lambda _, q: [q.text, f"{q.text} [Score]", f"{q.text} [Feedback]"],
        lambda _, q, answer: [answer, f"{answer == q.key:d}.00 / 1", ""],
    )


def google_sheet(asked, answers):
    rows = [row[:2] + row[2::3] for row in google(asked, answers)]
    rows[0][1] = "Score"
    return rows


def microsoft(asked, answers):
    head = "ID,Start time,Completion time,Email,Name,Total points,Quiz feedback,Last modified time"
    times = ["7/27/26 19:06:23", "7/27/26 19:16:23"]
    return _table(
        head.split(","),
        lambda s: [s, *times, "anonymous", f"Student {s}", 5, "", ""],
        asked,
        answers,
        lambda _, q: [q.text, f"Feedback - {q.text}", f"Points - {q.text}"],
        lambda _, q, answer: [answer, "", int(answer == q.key)],
    )


def letter(question, answer):
    return "ABCD"[question.options.index(answer)] if answer in question.options else answer


def zipgrade(asked, answers, version="A", first=1):
    head = (
        "QuizName,QuizClass,FirstName,LastName,StudentID,CustomID,Earned Points,Possible Points,"
        "PercentCorrect,QuizCreated,DataExported,Key Version"
    )

    def lead(s):
        s += first - 1
        return [
            "Week 1",
            "",
            "Student",
            s,
            100 + s,
            "",
            5,
            8,
            62.5,
            "11/09/25",
            "11/10/25",
            version,
        ]

    return _table(
        head.split(","),
        lead,
        asked,
        answers,
        lambda n, _: [f"Stu{n}", f"PriKey{n}", f"Points{n}", f"Mark{n}"],
        lambda _, q, a: [letter(q, a), letter(q, q.key), int(a == q.key), "XC"[a == q.key]],
    )


def wide(asked, answers):
    return _table(
        ["name"],
        lambda s: [f"Student {s}"],
        asked,
        answers,
        lambda n, _: [f"Q{n}"],
        lambda _, q, answer: [letter(q, answer)],
    )


def long(asked, answers):
    rows = (
        [f"Student {s}", question.text, answer, int(answer == question.key), 2.5]
        for s, own in enumerate(answers, 1)
        for question, answer in zip(asked, own, strict=True)
    )
    return [["student", "item", "response", "score", "seconds"], *rows]


# Each layout, and the export that its questions came from.
LAYOUTS = {
    moodle_responses: from_moodle,
    moodle_unticked: from_moodle,
    moodle_grades: from_moodle,
    canvas_classic: from_canvas,
    canvas_new: from_canvas,
    google: from_forms,
    google_sheet: from_forms,
    microsoft: from_forms,
    zipgrade: lambda quiz: from_paper(quiz, "A"),
    wide: lambda quiz: from_paper(quiz, None),
    long: from_forms,
}
