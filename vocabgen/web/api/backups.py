"""Back everything up, and restore it."""

import io
import tempfile

from flask import Blueprint, Response, send_file

from vocabgen.downloads import Download
from vocabgen.items import Model
from vocabgen.services import backups
from vocabgen.web.api.operations import Operation
from vocabgen.web.api.uploads import Upload

blueprint = Blueprint("backups", __name__)


class BackupUpload(Model):
    """A file from `GET /backup` or `vocabgen backup`."""

    file: Upload


@blueprint.get("/backup")
def back_up() -> Response:
    """The whole database, as one file."""
    # A `Download` would hold it all in memory. The response closes the file when it is sent.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    backups.back_up(file)
    file.seek(0)
    name = backups.dated("backup") + backups.SUFFIX
    return send_file(file, "application/gzip", as_attachment=True, download_name=name)


vars(back_up)["operation"] = Operation(Download)


@Operation(backups.Restored, takes=BackupUpload, via="multipart").at(blueprint, "POST", "/restore")
def restore(upload: BackupUpload) -> backups.Restored:
    """Replace everything with a backup, after making a safety copy of what is there."""
    return backups.restore(upload.file.name, io.BytesIO(upload.file.data))
