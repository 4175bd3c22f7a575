"""Validate the QTI exports against 1EdTech's schemas, offline.

    python -m benchmarks.schemas SAMPLES

SAMPLES is a folder whose `schemas` holds the files named below; their licence keeps them out
of this repository. Each schema must also refuse a damaged copy, to show that it is checking.
"""

import io
import sys
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from benchmarks.export_items import every_shape
from vocabgen.exports.registry import FORMATS

# For each format, the schema of its manifest and that of its questions.
SCHEMAS = {
    "canvas": ("imscp_v1p1.xsd", "qti12/ims_qtiasiv1p2p1.dtd"),
    "qti21": ("imscp_v1p1.xsd", "qtiv2p1/imsqti_v2p1.xsd"),
    "qti30": ("qtiv3p0/imsqtiv3p0_imscpv1p2_v1p0.xsd", "qtiv3p0/imsqti_asiv3p0_sbacv1p0_v1p0.xsd"),
}
# The DTD knows no namespace, and Canvas gives the same manifest a namespace of its own.
CANVAS_NAMESPACES = {
    b' xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"': b"",
    b"xsd/imsccv1p1/imscp_v1p1": b"xsd/imscp_v1p1",
}


def load(path: Path) -> etree.DTD | etree.XMLSchema:
    if path.suffix == ".dtd":
        return etree.DTD(str(path))
    return etree.XMLSchema(etree.parse(path, etree.XMLParser(no_network=True)))


def faults(content: bytes, schema: etree.DTD | etree.XMLSchema) -> list[str]:
    for old, new in CANVAS_NAMESPACES.items():
        content = content.replace(old, new)
    root = etree.fromstring(content)
    if not schema.validate(root):
        return [error.message for error in schema.error_log]
    root.insert(0, etree.Element(etree.QName(root.nsmap.get(None), "stray")))
    return ["the schema accepts a damaged copy"] if schema.validate(root) else []


def main(samples: Path) -> int:
    failed = 0
    for name, paths in SCHEMAS.items():
        manifest, questions = (load(samples / "schemas" / path) for path in paths)
        archive = ZipFile(io.BytesIO(FORMATS[name].render(every_shape()).content))
        # Canvas's settings have no schema here.
        entries = [e for e in archive.namelist() if e.endswith(".xml") and "_meta" not in e]
        valid = 0
        for entry in entries:
            found = faults(archive.read(entry), manifest if "manifest" in entry else questions)
            valid += not found
            for fault in found:
                print(f"{name} {entry}: {fault}")
        print(f"{name}: {valid} of {len(entries)} files valid")
        failed += len(entries) - valid
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
