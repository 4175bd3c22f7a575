"""Take a job's items away: as a file, or into the bank."""

from vocabgen.exports.options import Options
from vocabgen.exports.registry import FORMATS, Export
from vocabgen.services import bank
from vocabgen.services.jobs import control
from vocabgen.store.bank import Added


def export(job: str, format_name: str) -> Export:
    """The items made so far, in one format."""
    return FORMATS[format_name].render(control.reply(job), Options(title=control.get(job).title))


def save(job: str) -> Added:
    """Put the items made so far in the bank, as drafts."""
    return bank.add(control.reply(job).items)
