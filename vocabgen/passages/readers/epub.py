"""EPUB 2 and 3 books."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from vocabgen.errors import InputError
from vocabgen.items import Origin
from vocabgen.passages.readers import Text
from vocabgen.passages.readers.archive import unpack
from vocabgen.passages.readers.decoding import decode
from vocabgen.passages.readers.licences import licence_name
from vocabgen.passages.readers.markup import prose


def read(name: str, data: bytes) -> list[Text]:
    """The book as one text, its chapters in reading order."""
    with unpack(name, data, "an EPUB book") as archive:
        container = fromstring(archive.read("META-INF/container.xml"))
        root = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = fromstring(archive.read(root))
        paths = {
            item.get("id"): posixpath.normpath(
                posixpath.join(posixpath.dirname(root), unquote(item.attrib["href"]))
            )
            for item in package.iterfind("{*}manifest/{*}item")
            if "html" in item.get("media-type", "")
            and "nav" not in item.get("properties", "").split()
        }
        # Each chapter once, so that the archive's size bounds the text's.
        chapters = dict.fromkeys(
            paths[entry.get("idref")]
            for entry in package.iterfind("{*}spine/{*}itemref")
            if entry.get("idref") in paths and entry.get("linear") != "no"
        )
        if not _encrypted(archive).isdisjoint(chapters):
            raise InputError("encrypted-file", f"{name} is encrypted (it has DRM).")
        text = "\n\n".join(filter(None, (prose(decode(archive.read(path))) for path in chapters)))
    origin = Origin(
        title=package.findtext("{*}metadata//{*}title", "").strip() or None,
        licence=licence_name(package.findtext("{*}metadata//{*}rights")),
    )
    return [(text, origin)]


def _encrypted(archive: ZipFile) -> set[str]:
    """The members under encryption. Books without DRM may still list their fonts here."""
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    listing = fromstring(archive.read("META-INF/encryption.xml"))
    return {unquote(member.get("URI", "")) for member in listing.iterfind(".//{*}CipherReference")}
