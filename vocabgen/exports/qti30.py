"""A QTI 3.0 content package."""

import re
from functools import cache

from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.qti import Version, package
from vocabgen.items import ItemSet


@cache
def _hyphenated(name: str) -> str:
    return re.sub("[A-Z]", r"-\g<0>", name).lower()


VERSION = Version(
    namespace="http://www.imsglobal.org/xsd/imsqtiasi_v3p0",
    manifest_namespace="http://www.imsglobal.org/xsd/qti/qtiv3p0/imscp_v1p1",
    schema="QTI Package",
    schema_version="3.0.0",
    resource_suffix="xmlv3p0",
    match_correct="https://purl.imsglobal.org/spec/qti/v3p0/rptemplates/match_correct.xml",
    tag=lambda name: f"qti-{_hyphenated(name)}",
    attribute=_hyphenated,
)


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The zip."""
    return package(VERSION, item_set, options, losses)
