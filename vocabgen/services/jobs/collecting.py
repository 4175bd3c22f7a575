"""Take a job's items away: as a file, or into the bank."""

from vocabgen.exports.options import Options
from vocabgen.exports.registry import Export
from vocabgen.services import bank
from vocabgen.services.exporting import format_named
from vocabgen.services.jobs import control
from vocabgen.store.bank import Added


def export(job: str, format_name: str, options: Options) -> Export:
    """The items made so far, in one format."""
    options = options.titled(control.get(job).title)
    return format_named(format_name).render(control.reply(job), options)


def save(job: str) -> Added:
    """Put the items made so far in the bank, as drafts."""
    return bank.add(control.reply(job).items)
