"""The templates of the HTML and XML formats. Every value is escaped unless marked safe."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from vocabgen.exports import markup, questions

_ENVIRONMENT = Environment(
    loader=PackageLoader("vocabgen.exports"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
_ENVIRONMENT.globals.update(
    choices=questions.choices,
    name_of=questions.name_of,
    pictures_of=questions.pictures_of,
    tags_of=questions.tags_of,
    choice_html=markup.choice_html,
    image_html=markup.image_html,
    passage_html=markup.passage_html,
    question_html=markup.question_html,
    text_html=markup.text_html,
)


def fill(template: str, /, **values: object) -> str:
    """The template's text, with the values in it."""
    return _ENVIRONMENT.get_template(template).render(values)
