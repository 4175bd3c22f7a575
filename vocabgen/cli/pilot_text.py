"""A pilot's power, forms and report, for the terminal."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vocabgen.cli.destination import destination
from vocabgen.cli.study_text import show_study
from vocabgen.cli.terminal import show, show_json, show_table, tell

if TYPE_CHECKING:
    from vocabgen.pilots.brief import Brief
    from vocabgen.services.pilots.reporting import Evidence, Rehearsal


def state_power(brief: "Brief", given: "Rehearsal", say: Callable[[str], None]) -> None:
    from vocabgen.services.pilots.designing import compare

    for each in compare(brief, given.students, given):
        design, power = each.design, each.power
        sizes = f"{design.targets} targets, {design.forms} forms of {each.form_length}"
        if power:
            chances = ", ".join(f"{name} {chance:.0%}" for name, chance in power.factors.items())
            say(f"{design.kind} ({sizes}): power {chances}; 80% for {power.detectable:.3f}.")
    say(
        f"Assumed: {given.students} students; effects RPD {given.rpd:g}, SIM {given.sim:g} and "
        f"DWD {given.dwd:g} on a mean of {given.mean:g}; SDs of {given.target_sd:g} between "
        f"targets, {given.item_sd:g} between a target's items and {given.student_sd:g} between "
        "students; two-sided tests at 5%."
    )


def show_pilot(id: str, format_name: str) -> None:
    """Finish making a pilot if need be, and show its forms, problems and sittings."""
    from vocabgen.reports.study_tables import makeup_table
    from vocabgen.services.pilots import designing, reviewing, running

    tried = 0
    for now in designing.work_on(id):
        if now.pilot.state == "making" and now.tried > tried:
            tried, wanted = now.tried, now.pilot.brief.wanted
            tell(f"Tried {tried} words: {now.found} make all eight profiles, of {wanted} needed.")
    pilot, review, sittings = now.pilot, reviewing.review(id), running.sittings_of(id)
    if format_name == "json":
        show_json({"pilot": pilot, "review": review, "sittings": sittings})
        return
    show(f"Pilot {pilot.id}: {pilot.brief.title} ({pilot.brief.kind}, seed {pilot.brief.seed})\n")
    show_table([("Form", "Quiz", "Items"), *((f.name, f.quiz, f.items) for f in review.forms)])
    table = makeup_table(review.makeup)
    show(f"\n{table.caption}")
    show_table([table.headings, *table.rows])
    if review.problems:
        show(
            "\n".join(["\nThe forms have left the design:", *(p.message for p in review.problems)])
        )
    if sittings:
        show("")
        rows = ((s.sitting.id, s.sitting.day, s.attempts, s.pooled) for s in sittings)
        show_table([("Sitting", "Date", "Students", "Pooled"), *rows])


def show_report(evidence: "Evidence", out: Path | None, format_name: str) -> None:
    """Print the findings, and write the report's files to any folder given."""
    if out:
        archive, study, files = evidence.packed()
        for file in [*files, archive]:
            with destination(out / file.name, []) as written:
                written.write(file.content)
        tell(f"Wrote report.html, its data and the archive to {click.format_filename(out)}.")
    else:
        study = evidence.study()
    (show_json if format_name == "json" else show_study)(study)
