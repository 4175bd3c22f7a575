"""Markdown, with or without YAML front matter."""

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from vocabgen.passages.readers import Text
from vocabgen.passages.readers.fields import origin_of
from vocabgen.passages.readers.markup import prose
from vocabgen.passages.readers.plain import text_of
from vocabgen.passages.readers.sizes import require_few_tags

_MARKDOWN = (
    MarkdownIt().enable(["table", "strikethrough"]).use(front_matter_plugin).use(footnote_plugin)
)


def read(name: str, data: bytes) -> list[Text]:
    """The prose without its marks. The title is the front matter's, or the first heading."""
    source = text_of(name, data)
    require_few_tags(name, sum(map(source.count, "\n*_`[<>|")))
    tokens = _MARKDOWN.parse(source)
    has_front_matter = tokens and tokens[0].type == "front_matter"
    origin = origin_of(_front_matter(tokens[0].content) if has_front_matter else {})
    heading = next((at for at, token in enumerate(tokens) if token.tag == "h1"), None)
    if origin.title is None and heading is not None:
        title = prose(_MARKDOWN.renderInline(tokens[heading + 1].content))
        origin = origin.model_copy(update={"title": title or None})
    html = _MARKDOWN.render(source).partition('<hr class="footnotes-sep"')[0]
    return [(prose(html), origin)]


def _front_matter(block: str) -> dict[str, object]:
    try:
        # The base loader builds only strings, lists and dicts, so "1984" stays a title.
        fields = yaml.load(block, yaml.BaseLoader)
    except yaml.YAMLError:
        # People write "title: Rivers: a history", which is not YAML but is plain enough.
        pairs = (line.partition(":") for line in block.splitlines())
        return {field: value for field, _, value in pairs}
    return fields if isinstance(fields, dict) else {}
