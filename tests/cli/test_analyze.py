import json
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit

from vocabgen.cli.commands.analyze import analyze
from vocabgen.pilots.item_analysis.request import EXTRAS

DIFFICULTY = np.linspace(-1.5, 1.5, 10)
NAMES = [f"Q{n}" for n in range(1, 11)]


def answers(students, seed=0, shift=0):
    """A is right throughout."""
    rng = np.random.default_rng(seed)
    chance = expit(rng.normal(0.3, 1.2, (students, 1)) - DIFFICULTY - shift)
    wrong = rng.choice([*"BCD"], chance.shape)
    return np.where(rng.random(chance.shape) < chance, "A", wrong).astype(object)


def save(cells, header=NAMES, name="answers.csv", **keys):
    Path(name).write_text("\n".join(",".join(map(str, row)) for row in [header, *cells]))
    items = [item for item in header if item in NAMES]
    Path("key.csv").write_text("item,key\n" + "".join(f"{i},{keys.get(i, 'A')}\n" for i in items))


@pytest.fixture
def analysed(run):
    def analyse(*flags, name="answers.csv"):
        outcome = run("analyze", name, "--key", "key.csv", "--format", "json", *flags)
        assert "NaN" not in outcome.out
        return outcome.json

    return analyse


def flagged(found, code):
    return [(flag["item"], flag["option"]) for flag in found["flags"] if flag["code"] == code]


def test_the_fixed_fields(analysed, run):
    cells = answers(400)
    save(cells)
    found, scores = analysed(), (cells == "A") * 1
    total = scores.sum(axis=1)
    alpha = 10 / 9 * (1 - scores.var(axis=0).sum() / total.var())
    assert found["classical"]["alpha"] == pytest.approx(alpha)
    first, own = found["classical"]["items"][0], scores[:, 0]
    expected = own.mean(), np.corrcoef(own, total)[0, 1], np.corrcoef(own, total - own)[0, 1]
    assert (first["facility"], first["rit"], first["rir"]) == pytest.approx(expected)
    assert found["rasch"]["difficulty"] == pytest.approx(DIFFICULTY, abs=0.35)
    assert sum(found["rasch"]["difficulty"]) == pytest.approx(0, abs=1e-9)
    assert found["twopl"]["converged"] and found["twopl"]["loglik"] < found["rasch"]["loglik"] < 0
    assert (found["flags"], found["sections"]) == ([], {})
    save(scores)
    bare = run("analyze", "-", "--format", "json", stdin=Path("answers.csv").read_bytes()).json
    assert all(bare[part] == found[part] for part in ("classical", "rasch", "twopl"))


def test_a_wrong_key_is_named_and_can_be_corrected(analysed):
    save(answers(150))
    sound = analysed()
    save(answers(150), Q4="C")
    assert flagged(analysed(), "wrong-key") == [("Q4", "A")]
    mended = analysed("--accept", "q4=a")
    assert (mended["classical"], flagged(mended, "wrong-key")) == (sound["classical"], [])
    both = analysed("--accept", "4=A,C")["classical"]["items"][3]["facility"]
    assert both == pytest.approx(np.isin(answers(150)[:, 3], ["A", "C"]).mean())
    dropped = analysed("--drop", "Q4")
    assert (dropped["items"][3]["verdict"], dropped["rasch"]["difficulty"][3]) == ("dropped", None)


def test_fault_19_unseen_items_are_not_wrong_and_a_perfect_item_is_named(analysed):
    cells = answers(300)
    cells[:, 4] = "A"
    cells[:150, :2], cells[150:, 7:], cells[5:300:40, 3] = "NA", "NA", ""
    save(cells)
    found = analysed()
    facility = [item["facility"] for item in found["classical"]["items"]]
    assert facility[0] == pytest.approx((cells[150:, 0] == "A").mean())
    assert facility[3] == pytest.approx((cells[:, 3] == "A").mean())
    difficulty = found["rasch"]["difficulty"]
    assert (difficulty.pop(4), found["rasch"]["item_reasons"][4]) == (None, "everyone got it right")
    others = np.delete(DIFFICULTY, 4)
    assert difficulty == pytest.approx(others - others.mean(), abs=0.5)
    assert flagged(found, "not-estimable") == [("Q5", None)]


def test_fault_20_an_option_nobody_chose_keeps_its_place(analysed):
    cells = answers(12)
    cells[:, 0] = [*"DDDDDDDDAABB"]
    save(cells, Q1="D")
    found = analysed()
    options = [(o["option"], o["count"], o["key"]) for o in found["items"][0]["options"]]
    assert options == [("A", 2, False), ("B", 2, False), ("C", 0, False), ("D", 8, True)]
    assert ("Q1", "C") in flagged(found, "unchosen-option")


def test_blanks_like_forms_are_asked_about_and_unlinked_forms_named(analysed, run):
    cells = answers(200)
    cells[:100, :5] = cells[100:, 5:] = ""
    save(cells)
    assert run("analyze", "answers.csv", "--key", "key.csv").refused("--blank")
    found = analysed("--blank", "missing", "--with", "conversion,glb")
    assert "unlinked" in found["rasch"]["reason"] and "equally able" in found["twopl"]["reason"]
    assert found["rasch"]["linked_set"] == [1] * 5 + [2] * 5
    assert sum(found["rasch"]["difficulty"][:5]) == pytest.approx(0, abs=1e-9)
    assert found["sections"]["glb"]["values"].keys() == {"glb_form_1", "glb_form_2"}
    assert len(found["sections"]["conversion"]["tables"]["equating_form_2"]["rows"]) == 6


def test_a_small_class_gets_less_and_is_told_what_more_would_add(analysed, run):
    save(answers(25))
    text = " ".join(run("analyze", "answers.csv", "--key", "key.csv").out.split())
    assert "Item Verdict Right Separation Q1" in text and "50 would add a check for misfit" in text
    found = analysed("--with", "all,2pl")
    assert None not in found["rasch"]["difficulty"]
    assert "500 answers" in found["sections"]["3pl"]["reason"]
    assert "rough" in found["sections"]["2pl"]["sentences"][0]
    save(answers(1))
    alone = analysed()
    assert (alone["classical"]["alpha"], alone["rasch"]["loglik"]) == (None, None)
    assert all(alone[part]["reason"] for part in ("classical", "rasch", "twopl"))


def test_a_fit_that_does_not_converge_says_so(analysed):
    cells = answers(30)
    cells[:, 1] = cells[:, 2] = cells[:, 3]
    save(cells)
    twopl = analysed()["twopl"]
    assert not twopl["converged"] and "did not converge" in twopl["reason"]


def test_every_analysis_is_reached_and_no_report_names_a_student(analysed):
    cells = np.vstack([answers(250), answers(250, seed=1, shift=1.5 * (np.arange(10) == 2))])
    cells[7] = cells[30] = [*"BCDBCDBCDB"]
    rows = [[f"Pupil{n}x", "7a", "FM"[n >= 250], *row] for n, row in enumerate(cells)]
    save(rows, ["name", "class", "gender", *NAMES])
    Path("design.csv").write_text("item,step\n" + "".join(f"Q{n},{n}\n" for n in range(1, 11)))
    flags = ["--group", "gender", "--design", "design.csv", "--pairs", "1-2,8-31", "--names"]
    found = analysed("--with", "all", *flags, "--out", "report.html")
    sections = found["sections"]

    def column(section, table, field):
        return [row[field] for row in sections[section]["tables"][table]["rows"]]

    assert list(sections) == list(EXTRAS) and all(name in analyze.help for name in EXTRAS)
    assert [name for name, section in sections.items() if section["reason"]] == ["effort"]
    assert np.argmax(column("dif", "wald", "z")) == np.argmin(column("dif", "wald", "p")) == 2
    assert column("dif", "wald", "p_holm")[2] < 0.001
    assert column("lltm", "random", "weight") == pytest.approx([1 / 3], abs=0.07)
    assert sections["2pl"]["values"]["loglik"] == found["twopl"]["loglik"]
    assert column("copying", "indices", "student") == [1, 2, 8, 31]
    assert [omega > 3 for omega in column("copying", "indices", "omega")] == [0, 0, 1, 1]
    perfect = column("abilities", "students", "score").index(10)
    assert column("abilities", "students", "ml")[perfect] is None
    assert column("abilities", "students", "note")[perfect] == "got every item right"
    report = Path("report.html").read_text(encoding="utf-8")
    assert found["names"][7] == "Pupil7x" and "Pupil" not in report and "never proof" in report


def test_two_calibrations_are_linked(analysed, run):
    save(answers(300))
    found = analysed("--with", "2pl")
    Path("old.json").write_text(json.dumps(found))
    rows = found["sections"]["2pl"]["tables"]["parameters"]["rows"]
    moved = [f"{row['item']},{row['a'] * 2},{(row['b'] - 0.5) / 2}\n" for row in rows[3:]]
    Path("new.csv").write_text("item,a,b\nextra,1,1\n" + "".join(moved))
    linked = run("link", "old.json", "new.csv", "--method", "haebara", "--format", "json").json
    assert (linked["values"]["slope"], linked["values"]["shift"]) == pytest.approx((2, 0.5))
    assert linked["tables"]["parameters"]["rows"][0]["b"] == pytest.approx(2.5)
    assert "7 shared items" in run("link", "old.json", "new.csv").out
    Path("new.csv").write_text("item,b\nother,1\nQ1,0\n")
    assert run("link", "old.json", "new.csv").refused("at least two items")
    assert run("link", "key.csv", "new.csv").refused("needs the columns")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--with", "4pl"], "no analysis `4pl`"),
        (["--accept", "Q1=Z"], "no option `Z`"),
        (["--accept", "Q1"], "Q7=B,D"),
        (["--drop", "Q99"], "no item `Q99`"),
        (["--group", "height"], "no column “height”"),
        (["--design", "key.csv"], "Give a number"),
        (["--groups", "key.csv", "--group", "key"], "10 rows, but 20 students"),
        (["--pairs", "1-99"], "two different students"),
        (["--sitting", "x"], "not both"),
        (["--out", "report.pdf"], ".html"),
    ],
)
def test_mistakes_are_named(run, flags, cause):
    save(answers(20))
    assert run("analyze", "answers.csv", "--key", "key.csv", *flags).refused(cause)
