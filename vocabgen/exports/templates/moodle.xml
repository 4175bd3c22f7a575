{% macro file(picture) %}
{% if picture %}
{% set name = gallery.name(picture) %}
<file name="{{ name }}" path="/" encoding="base64">{{ base64(gallery.files[name]) }}</file>
{%- endif %}
{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
  <question type="category"><category><text>{{ cdata(category) }}</text></category></question>
  {% for item in items %}
  <question type="multichoice">
    {# Moodle lists questions by name, so a number of fixed width keeps their order. #}
    <name><text>{{ cdata((loop.index | string).zfill(loop.length | string | length) ~ ". " ~ name_of(item)) }}</text></name>
    <questiontext format="html"><text>{{ cdata(question_html(item, gallery.address)) }}</text>{{ file(item.picture) }}</questiontext>
    <generalfeedback format="html"><text>{{ cdata(text_html(item.feedback)) }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <idnumber>{{ item.id }}</idnumber>
    <single>true</single>
    <shuffleanswers>{{ "false" if item.pinned else "true" }}</shuffleanswers>
    <answernumbering>ABCD</answernumbering>
    {% for choice in choices(item) %}
    <answer fraction="{{ 100 if choice.right else 0 }}" format="html"><text>{{ cdata(choice_html(choice, gallery.address)) }}</text>{{ file(choice.picture) }}</answer>
    {% endfor %}
    <tags>{% for tag in tags_of(item) %}<tag><text>{{ tag }}</text></tag>{% endfor %}</tags>
  </question>
  {% endfor %}
</quiz>
