"""`vocabgen rerun`."""

from pathlib import Path

import click

from vocabgen.cli.terminal import show_json, tell, text_or_json
from vocabgen.errors import VocabgenError


@click.command()
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@text_or_json
def rerun(archive: Path, format_name: str) -> None:
    """Repeat a published study's analysis from its archive.

    The exit status is 1 if a number is not the one in the archive.
    """
    from vocabgen.cli.study_text import show_study
    from vocabgen.passages.readers import load
    from vocabgen.reports import archive as archives

    study, differences, versions = archives.rerun(archive.name, load(archive))
    if format_name == "json":
        show_json(study)
    else:
        show_study(study)
    if differences:
        made_with = ", ".join(f"{name} {version}" for name, version in versions.items())
        raise VocabgenError(
            "not-reproduced",
            f"The results differ from the archive's, which was made with {made_with}. "
            f"Differences: {len(differences):,}. The first is that {differences[0]}.",
        )
    tell("Every number agrees with the archive.")
