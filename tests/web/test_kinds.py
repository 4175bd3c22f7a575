"""Figural analogies and templates, through the API and in a browser."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from vocabgen.services import bank, figural, quizzes

pytestmark = pytest.mark.usefixtures("fresh_home")


def test_the_api_makes_draws_and_saves_the_same_analogies(script):
    wanted = {"count": 3, "seed": 5, "trapezium": [180, -135]}
    items = script.post("/api/v1/figural", json=wanted).json["items"]
    ids = [item["id"] for item in items]
    zipped = zipfile.ZipFile(io.BytesIO(script.post("/api/v1/figural/pictures", json=wanted).data))
    assert zipped.namelist() == ["item-0001.svg", "item-0002.svg", "item-0003.svg", "key.csv"]
    assert f"item-0003,{items[2]['answer'] + 1},{ids[2]}," in zipped.read("key.csv").decode()
    saved = script.post("/api/v1/figural/drafts", json=wanted | {"quiz": "Reasoning"}).json
    assert quizzes.get(saved["quiz"]).ids == saved["ids"] == ids


def test_the_api_fills_and_saves_a_template(script):
    wanted = {"template": script.get("/api/v1/templates/examples").json["comparatives"]}
    assert script.post("/api/v1/templates", json=wanted).json["dropped"] == {"constraint": 18}
    saved = script.post("/api/v1/templates/drafts", json=wanted | {"count": 2, "tags": ["a2"]}).json
    assert [(bank.get(id).status, bank.get(id).tags) for id in saved["ids"]] == [
        ("draft", ["a2"])
    ] * 2


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("figural", {"count": 5_001}, 413),
        ("figural", {"dot": [4, 4]}, 400),
        ("figural/pictures", {"count": 201, "format": "png"}, 413),
        ("figural/drafts", {"quiz": " "}, 400),
        ("templates", {"template": {"stem": "?"}}, 400),
    ],
)
def test_the_api_refuses(script, stranger, path, body, status):
    assert script.post(f"/api/v1/{path}", json=body).status_code == status
    assert stranger.post(f"/api/v1/{path}", json=body).status_code == 401


def download(page, button="Download"):
    with page.expect_download() as caught:
        page.get_by_role("button", name=button, exact=True).click()
    return Path(caught.value.path())


def test_a_teacher_makes_downloads_and_saves_analogies(
    page, address, assert_accessible, complaints
):
    page.goto(f"{address}figural")
    page.get_by_text("Exact changes").click()
    page.get_by_text("More settings").click()
    assert_accessible(page)
    page.get_by_label("How many").fill("3")
    page.get_by_label("Reflection of the main shape").check()
    page.get_by_role("checkbox", name="Rotation of the main shape").check()
    page.get_by_role("button", name="Make questions").click()
    expect(page.get_by_role("alert")).to_contain_text("choose one")
    complaints[:] = [said for said in complaints if "400" not in said]

    page.get_by_role("checkbox", name="Rotation of the main shape").uncheck()
    page.get_by_role("button", name="Make questions").click()
    expect(page.locator(".sheet img")).to_have_count(3)
    assert_accessible(page)
    seed = int(page.locator("[type=hidden][name=seed]").input_value())
    made = figural.make(figural.FiguralRequest(count=3, seed=seed, rules=["reflection"]))
    assert zipfile.ZipFile(download(page)).read("key.csv") == figural.key(made)[1]

    page.get_by_label("Format").select_option("csv")
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_role("alert")).to_contain_text("pictures")
    assert download(page, "Download anyway").exists()

    page.get_by_label("New quiz’s title").fill("Reasoning")
    page.get_by_role("button", name="Save to the bank").click()
    expect(page.get_by_role("status")).to_contain_text("Saved 3 drafts")
    assert quizzes.get(quizzes.listing()[0].id).items == made.items


def test_a_teacher_mends_fills_and_saves_a_template(tab, address, assert_accessible, complaints):
    tab.goto(f"{address}templates")
    tab.get_by_role("link", name="Past simple").click()
    assert_accessible(tab)
    box = tab.get_by_label("Template", exact=True)
    typed = box.input_value().replace("{when},", "</textarea><b>{wen}</b>,")
    box.fill(typed)
    tab.get_by_role("button", name="Make questions").click()
    expect(tab.get_by_role("alert")).to_contain_text("perhaps you mean “when”")
    expect(box).to_have_value(typed)
    complaints[:] = [said for said in complaints if "400" not in said]

    mended = typed.replace("{wen}", "{when}").encode()
    upload = {"name": "verbs.yaml", "mimeType": "text/yaml", "buffer": mended}
    tab.get_by_label("YAML or JSON file").set_input_files(upload)
    tab.get_by_label("How many").fill("4")
    tab.get_by_role("button", name="Make questions").click()
    expect(tab.locator(".stem")).to_contain_text(["</textarea><b>"] * 4)
    assert_accessible(tab)
    tab.get_by_label("Format").select_option("json")
    items = json.loads(download(tab).read_bytes())["items"]
    assert [item["stem"] for item in items] == tab.locator(".stem").all_inner_texts()
    tab.get_by_role("button", name="Save to the bank").click()
    expect(tab.get_by_role("status")).to_contain_text("Saved 4 drafts")
    assert [bank.get(item["id"]).item.options for item in items] == [i["options"] for i in items]
