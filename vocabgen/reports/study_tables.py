"""A study's tables, for the report and the terminal."""

from collections.abc import Mapping, Sequence

from vocabgen.analysis.anova import Anova, OneWay
from vocabgen.analysis.comparisons import Finding, FTest, Pair, Term
from vocabgen.analysis.crossed import Crossed
from vocabgen.pilots.makeup import Makeup
from vocabgen.pilots.study import Study
from vocabgen.reports.findings import factors_of, tests_of
from vocabgen.reports.tables import MISSING, Table, interval, number, p_value

_F = ("F", "df", "p")
_EFFECT = "An effect is the share correct of the high items less that of the low."


def anova_tables(anova: Anova) -> dict[str, Table]:
    """The paper's tables, by name, in reading order."""
    one_way = {"Eight profiles": anova.profiles, "Number of H's": anova.groups}
    terms: dict[str, Term] = {**anova.factors, **anova.interactions}
    checks: dict[str, FTest] = {
        f"{name}: {check}": test
        for name, found in one_way.items()
        for check, test in (("Levene", found.levene), ("Welch", found.welch))
    }
    return {
        "profiles": _means("Share correct by profile", "Profile", anova.profiles),
        "groups": _means("Share correct by number of H's", "Group", anova.groups),
        "effects": _main_effects(anova),
        "one_way": _terms("One-way analyses of variance", "η²", one_way),
        "three_way": _terms("Three-way analysis of variance, type II", "Partial η²", terms),
        "checks": Table(
            "Equal variances, and tests that do not need them",
            ("Test", *_F),
            [(name, *_f(test)) for name, test in checks.items()],
            _note("Levene's test is centred on medians. If its p is small, use Welch's.", checks),
        ),
        "profile_pairs": _pairs("profiles", anova.profiles.tukey),
        "group_pairs": _pairs("groups", anova.groups.tukey),
    }


def crossed_tables(crossed: Crossed) -> dict[str, Table]:
    """The tests within students and targets."""
    tests: dict[str, FTest] = {
        "Eight profiles": crossed.profiles,
        "Number of H's": crossed.groups,
        **crossed.factors,
        **crossed.interactions,
    }
    spread = crossed.spread
    return {
        "effects": Table(
            "Main effects, within students and targets",
            ("Factor", "Effect", "95% CI", "p"),
            [
                (name, number(f.effect, 3), interval(f.lower, f.upper, 3), p_value(f.p))
                for name, f in crossed.factors.items()
            ],
            _EFFECT,
        ),
        "tests": Table(
            "Tests with crossed students and targets",
            ("Source", *_F),
            [(_named(name), *_f(test)) for name, test in tests.items()],
            f"Errors are clustered on {crossed.targets:,} targets and {crossed.students:,} "
            "students, with approximate degrees of freedom. Standard deviations of share correct: "
            f"{number(spread.student_sd, 3)} between students, {number(spread.target_sd, 3)} "
            f"between targets, {number(spread.item_sd, 3)} between one target's items.",
        ),
        "profile_pairs": _pairs("profiles", crossed.profile_pairs),
        "group_pairs": _pairs("groups", crossed.group_pairs),
    }


def study_tables(study: Study) -> dict[str, Table]:
    """The tables that need students or the items themselves."""
    return {
        "bands": _bands(study),
        "groups": _groups(study),
        "difficulty": _difficulty(study),
        "makeup": makeup_table(study.makeup),
        "items": _items(study),
    }


def _named(term: str) -> str:
    return term.replace(":", " × ")


def _f(test: FTest) -> tuple[str, str, str]:
    df = ", ".join(f"{round(value, 1):g}" for value in (test.df1, test.df2) if value is not None)
    return number(test.F), df or MISSING, p_value(test.p)


def _note(legend: str, findings: Mapping[str, Finding]) -> str:
    """The legend, and a statement for each reason why rows have dashes."""
    names: dict[str, list[str]] = {}
    for name, finding in findings.items():
        if finding.reason:
            names.setdefault(finding.reason, []).append(name)
    gaps = (f"Not computed for {', '.join(rows)}. {why}" for why, rows in names.items())
    return " ".join([legend, *gaps]).strip()


def _means(caption: str, heading: str, test: OneWay) -> Table:
    rows = [
        (
            *(name, m.n, number(m.mean, 3), number(m.sd, 3), interval(m.lower, m.upper, 3)),
            *(number(check.W, 3), p_value(check.p)),
        )
        for (name, m), check in zip(test.means.items(), test.shapiro_wilk.values(), strict=True)
    ]
    note = _note("W and p are Shapiro and Wilk's test of normality.", test.shapiro_wilk)
    return Table(caption, (heading, "Items", "Mean", "SD", "95% CI", "W", "p"), rows, note)


def _main_effects(anova: Anova) -> Table:
    rows = [
        (
            *(name, number(f.effect, 3), interval(f.lower, f.upper, 3), p_value(f.p)),
            *(number(f.low, 3), number(f.high, 3), number(f.d), interval(f.d_lower, f.d_upper)),
        )
        for name, f in anova.factors.items()
    ]
    return Table(
        "Main effects",
        ("Factor", "Effect", "95% CI", "p", "Low", "High", "d", "95% CI of d"),
        rows,
        _note(f"{_EFFECT} d is that in residual standard deviations.", anova.factors),
    )


def _terms(caption: str, size: str, terms: Mapping[str, Term]) -> Table:
    terms = {_named(name): term for name, term in terms.items()}
    rows = [
        (
            *(name, *_f(t), number(t.ss, 3), number(t.residual_ss, 3)),
            *(number(t.eta_squared, 3), interval(t.eta_lower, t.eta_upper, 3)),
        )
        for name, t in terms.items()
    ]
    headings = ("Source", *_F, "SS", "Residual SS", size, "95% CI")
    return Table(caption, headings, rows, _note("", terms))


def _pairs(what: str, pairs: Sequence[Pair]) -> Table:
    return Table(
        f"Tukey's comparisons of {what}",
        ("Pair", "Difference", "95% CI", "p"),
        [
            (
                f"{pair.second} − {pair.first}",
                *(number(pair.difference, 3), interval(pair.lower, pair.upper, 3), p_value(pair.p)),
            )
            for pair in pairs
        ],
        "Intervals and p values allow for all the pairs."
        if pairs
        else f"There are none, since the {what} could not be compared.",
        sortable=True,
    )


def _bands(study: Study) -> Table:
    rows: list[Sequence[str | int]] = []
    gaps: dict[str, Finding] = {}
    for band in study.bands:
        factors = factors_of(tests_of(band))
        if not band.students:
            gaps[band.name] = Finding(reason="No student is in this band.")
            continue
        if band.crossed:
            gaps[band.name] = band.crossed
        for name, f in factors.items():
            gaps[f"{name} ({band.name})"] = f
            rows.append(
                (
                    *(band.name, name, number(f.effect, 3), interval(f.lower, f.upper, 3)),
                    *(p_value(f.p), band.students),
                )
            )
    headings = (study.settings.outside_name, "Factor", "Effect", "95% CI", "p", "Students")
    return Table("Main effects by proficiency", headings, rows, _note(_EFFECT, gaps), words=(0, 1))


def _groups(study: Study) -> Table:
    groups = {group.form or "Not recorded": group for group in study.groups}
    rows = [
        (
            *(name, g.score.n, number(g.score.mean, 3), number(g.score.sd, 3)),
            *(g.outside.n, number(g.outside.mean, 1), number(g.outside.sd, 1)),
            number(g.correlation.r),
            *(interval(g.correlation.lower, g.correlation.upper), p_value(g.correlation.p)),
        )
        for name, g in groups.items()
    ]
    outside = study.settings.outside_name
    return Table(
        "The groups of students",
        ("Form", "Students", "Share correct", "SD", "Scored", outside, "SD", "r", "95% CI", "p"),
        rows,
        _note(
            "Scored students have an outside score, and r is its correlation with share correct.",
            {f"r ({name})": group.correlation for name, group in groups.items()},
        ),
    )


def _difficulty(study: Study) -> Table:
    measures = {"Share correct": study.everyone.anova.overall, "Rasch": study.rasch.difficulty}
    return Table(
        "Item difficulty",
        ("Measure", "Items", "Mean", "SD", "Lowest", "Highest"),
        [
            (name, m.n, *(number(value, 3) for value in (m.mean, m.sd, m.lowest, m.highest)))
            for name, m in measures.items()
        ],
        _note(
            "Rasch difficulty is in logits. It leaves out items that none or all solved.",
            {"Rasch": study.rasch, "their correlation": study.rasch.with_share},
        ),
    )


def makeup_table(makeup: Mapping[str, Makeup]) -> Table:
    rows = [
        (
            *(profile, m.items, number(m.key_level, 1), number(m.passage_words, 0)),
            *(number(m.refusals, 0), number(m.target_level, 1), m.passages_model_written),
            *(number(m.fk_grade, 1), number(m.similarity), number(m.distractor_level, 1)),
        )
        for profile, m in makeup.items()
    ]
    headings = (
        *("Profile", "Items", "Key level", "Passage words", "Refusals", "Target level"),
        *("Model-written", "Grade (RPD)", "Cosine (SIM)", "Level (DWD)"),
    )
    refusals = (
        "Refusals were not recorded."
        if any(m.refusals is None for m in makeup.values())
        else "Refusals count the targets that could not make a profile."
    )
    note = f"Only the last three means should differ. Model-written counts passages. {refusals}"
    return Table("What each profile's items are like", headings, rows, note)


def _items(study: Study) -> Table:
    return Table(
        "Every item",
        ("Target", "Key", "Profile", "Students", "Share correct", "Rasch", "SE", "Note"),
        [
            (
                *(row.target, row.key, row.profile, row.students, number(row.p)),
                *(number(row.rasch), number(row.rasch_se), row.rasch_note or ""),
            )
            for row in study.items
        ],
        words=(0, 1, 2, 7),
        sortable=True,
    )
