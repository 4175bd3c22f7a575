"""`vocabgen worker`."""

import os

import click

from vocabgen.cli.terminal import tell


@click.command()
@click.option("--attached", is_flag=True, hidden=True)
def worker(attached: bool) -> None:
    """Make the items of bulk jobs.

    `vocabgen serve` runs one worker itself. With VOCABGEN_REDIS_URL and VOCABGEN_DATABASE_URL, run
    one of these for each core, on any number of machines.
    """
    from vocabgen.services import logs
    from vocabgen.services.jobs import worker

    logs.configure()
    if attached:
        worker.follow_parent()
    else:
        tell("Waiting for jobs. Ctrl-C stops this worker; another takes over its work.")
    worker.work()
    # An ordinary exit aborts the process if a batch's thread is inside onnxruntime.
    os._exit(0)
