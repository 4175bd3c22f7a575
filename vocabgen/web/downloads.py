"""Send a file to the browser."""

import io
import re

from flask import Response, send_file

from vocabgen.downloads import Download


def send(download: Download) -> Response:
    """An attachment. Its name may hold a user's title, so what no system allows is replaced."""
    name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*]+', "-", download.name)[-150:]
    content = io.BytesIO(download.content)
    return send_file(content, download.media_type, as_attachment=True, download_name=name)
