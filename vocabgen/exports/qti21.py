"""A QTI 2.1 content package."""

from vocabgen.exports.losses import Loss
from vocabgen.exports.options import Options
from vocabgen.exports.qti import Version, package
from vocabgen.items import ItemSet

VERSION = Version(
    namespace="http://www.imsglobal.org/xsd/imsqti_v2p1",
    manifest_namespace="http://www.imsglobal.org/xsd/imscp_v1p1",
    schema="QTIv2.1 Package",
    schema_version="1.0.0",
    resource_suffix="xmlv2p1",
    match_correct="http://www.imsglobal.org/question/qti_v2p1/rptemplates/match_correct",
    tag=str,
    attribute=str,
)


def render(item_set: ItemSet, options: Options, losses: list[Loss]) -> bytes:
    """The zip."""
    return package(VERSION, item_set, options, losses)
