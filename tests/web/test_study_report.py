import io

from pypdf import PdfReader

from benchmarks.pilot_simulation import blank_forms
from vocabgen.analysis.power import Scenario
from vocabgen.pilots.layout import Design
from vocabgen.pilots.simulation import simulate
from vocabgen.pilots.study import StudySettings, analyse
from vocabgen.reports import frame, study


def test_anova_by_upload(script):
    def post(route, text):
        return script.post(f"/api/v1{route}", data={"file": (io.BytesIO(text), "items.csv")})

    table = b"item;profile;p\na;lll;0,9\nb;lll;0,7\nc;llh;0,5\nd;llh;0,3"
    factors = post("/anova", table).json["factors"]
    assert round(factors["DWD"]["F"], 9) == 8
    assert (factors["SIM"]["F"], bool(factors["SIM"]["reason"])) == (None, True)
    assert b"<svg" in post("/anova/report", table).data
    refusal = post("/anova", b"nothing")
    assert (refusal.status_code, refusal.json["error"]["code"]) == (400, "no-columns")


def test_the_report_works_under_its_policy_and_is_marked_on_every_page(
    new_page, address, assert_accessible
):
    results = simulate("Trial", blank_forms(Design(targets=24), 0), 30, Scenario(), seed=1)
    html = study.html(analyse(results, StudySettings(band_limits=[])))
    page = new_page()
    headers = {"Content-Security-Policy": frame.content_security_policy()}
    page.route(
        "**/*", lambda route: route.fulfill(body=html, headers=headers, content_type=frame.HTML)
    )
    page.goto(address)
    page.locator("summary", has_text="Tukey").click()
    table = page.get_by_role("group", name="Tukey's comparisons of profiles")
    for descending in (False, True):
        table.get_by_role("button", name="Difference").click()
        cells = table.locator("tbody td:nth-child(2)").all_inner_texts()
        values = [float(cell.replace("−", "-")) for cell in cells]
        assert len(values) == 28
        assert values == sorted(values, reverse=descending)
    assert page.locator("header").bounding_box()["y"] == 0 < page.evaluate("scrollY")
    assert_accessible(page)
    printed = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf())).pages]
    assert len(printed) > 3
    assert all("Simulated students" in text for text in printed)
