"""Item analysis, its report, the analysis of variance and linking, on simulated answers."""

import json
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from scipy.special import expit

from benchmarks.features.trials import Feature, Scene, Trial, fresh, require
from vocabgen.analysis.anova import PROFILES
from vocabgen.pilots.item_analysis.request import Wanted
from vocabgen.services import anova, item_analysis

FORM = 40
HEAVIER = {
    "correlations": "glb,components",
    "conditional": "andersen,dif,interaction,lltm",
    "irt": "1pl,2pl,3pl,abilities,item-fit,curves,conversion",
    "nominal": "nominal",
    "smoothing": "trace-lines,nonparametric",
}


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def _files(students: int, items: int, seen: int) -> dict[str, tuple[str, bytes]]:
    """Two classes' answers under a 2PL, with a key and two features of each item."""
    rng, names = np.random.default_rng(fresh()), [f"Q{n + 1}" for n in range(items)]
    logits = rng.normal(0.3, 1, (students, 1)) - rng.normal(0, 0.8, items)
    chance = expit(rng.lognormal(0, 0.2, items) * logits)
    cells = np.where(rng.random(chance.shape) < chance, "A", rng.choice([*"BCD"], chance.shape))
    cells = np.where(rng.random(chance.shape).argsort(axis=1) < seen, cells, "NA").tolist()
    tables = {
        "responses": [["class", *names], *([f"9{'AB'[n % 2]}", *c] for n, c in enumerate(cells))],
        "key": [["item", "key"], *([name, "A"] for name in names)],
        "design": [["item", "x", "y"], *([q, n % 2, n // 2 % 2] for n, q in enumerate(names))],
    }
    return {name: (f"{name}.csv", _csv(rows)) for name, rows in tables.items()}


def _is_report(result: bytes) -> None:
    require(b"<svg" in result and b"</html>" in result, "it is no whole report with charts")


def analysing(
    shape: Callable[[int], tuple[int, int, int]],
    scene: Scene,
    size: int,
    extras: str = "",
    report: bool = False,
    adaptive: bool = False,
) -> Trial:
    students, items, seen = shape(size)
    files = _files(students, items, seen)
    if "lltm" not in extras:
        del files["design"]
    fields = {"extras": extras} | ({"group": "class"} if "dif" in extras else {})
    paths = {name: scene.write(*file) for name, file in files.items()}
    flags = {"with" if n == "extras" else n: v for n, v in (fields | paths).items() if v}
    line = ["analyze", flags.pop("responses"), *(f"--{n}={v}" for n, v in flags.items())]
    line, fields = line + ["--adaptive"] * adaptive, fields | {"adaptive": adaptive}
    post = partial(scene.api, "POST", files=files, data=fields)

    def analyse() -> object:
        return item_analysis.analyse_file(item_analysis.Files(**files), None, Wanted(**fields))

    def check(result: bytes) -> None:
        found = json.loads(result)
        require((found["students"], len(found["items"])) == (students, items), "a wrong shape")
        require(found["rasch"]["loglik"], f"no Rasch model: {found['rasch']['reason']}")
        for name in filter(None, extras.split(",")):
            require(not (reason := found["sections"][name]["reason"]), f"no {name}: {reason}")

    if not report:
        return Trial(check, analyse, [*line, "--format=json"], partial(post, "/analyze"))
    out = scene.folder / f"{fresh()}.html"
    return Trial(
        _is_report,
        lambda: item_analysis.report(analyse()).content,
        [*line, "--out", out],
        partial(post, "/analyze/report"),
        out.read_bytes,
    )


def one_form(students: int) -> tuple[int, int, int]:
    return students, FORM, FORM


def long_form(students: int) -> tuple[int, int, int]:
    return students, 100, 100


def own_forms(items: int) -> tuple[int, int, int]:
    """As many students as items, each with a different draw of them."""
    return items, items, FORM


def variance(scene: Scene, size: int, report: bool = False) -> Trial:
    shares = np.random.default_rng(fresh()).beta(5, 4, size).round(3)
    rows = ([f"Q{n}", PROFILES[n % 8], share] for n, share in enumerate(shares))
    file = "items.csv", _csv([["item", "profile", "p"], *rows])
    line, out = ["anova", scene.write(*file)], scene.folder / f"{fresh()}.html"
    post = partial(scene.api, "POST", files={"file": file})
    if report:
        return Trial(
            _is_report,
            lambda: anova.report(*file).content,
            [*line, "--out", out],
            partial(post, "/anova/report"),
            out.read_bytes,
        )

    def check(result: bytes) -> None:
        require(json.loads(result)["overall"]["n"] == size, "items were left out")

    return Trial(
        check, partial(anova.analyse, *file), [*line, "--format=json"], partial(post, "/anova")
    )


def linking(scene: Scene, size: int) -> Trial:
    rng = np.random.default_rng(fresh())
    a, b, names = rng.lognormal(0, 0.2, size), rng.normal(0, 1, size), range(size)
    moved = b - 0.5 + rng.normal(0, 0.05, size)
    files = {
        name: (f"{name}.csv", _csv([["item", "a", "b"], *zip(names, a, own, strict=True)]))
        for name, own in (("old", b), ("new", moved))
    }

    def check(result: bytes) -> None:
        shift = json.loads(result)["values"]["shift"]
        require(abs(shift - 0.5) < 0.15, f"a shift of 0.5 was found to be {shift}")

    return Trial(
        check,
        partial(item_analysis.link, **files),
        ["link", *(scene.write(*file) for file in files.values()), "--format=json"],
        partial(scene.api, "POST", "/link", files=files),
    )


FEATURES = [
    Feature("analyze", partial(analysing, long_form), (30, 1_000), "students, 100 items"),
    # The table of answers has a hundred times the cells, and the items a hundred times the pairs.
    Feature(
        "analyze-sparse", partial(analysing, own_forms), (50, 100), "students and items", needs=100
    ),
    Feature(
        "analyze-adaptive",
        partial(analysing, own_forms, adaptive=True),
        (FORM, 50),
        "students and items",
        needs=100,
    ),
    *(
        Feature(f"analyze-{name}", partial(analysing, one_form, extras=own), (200, 500), "students")
        for name, own in HEAVIER.items()
    ),
    # Every pair of students is compared.
    Feature(
        "analyze-copying",
        partial(analysing, one_form, extras="copying"),
        (30, 100),
        "students",
        needs=100,
    ),
    Feature("anova", variance, (24, 120), "items"),
    Feature("link", linking, (10, 40), "items"),
    Feature("report-items", partial(analysing, one_form, report=True), (30, 300), "students"),
    Feature("report-anova", partial(variance, report=True), (24, 120), "items"),
]
