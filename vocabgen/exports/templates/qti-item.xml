<?xml version="1.0" encoding="UTF-8"?>
<{{ t("assessmentItem") }} xmlns="{{ version.namespace }}" identifier="item-{{ item.id }}" title="{{ name_of(item) }}" adaptive="false" {{ a("timeDependent") }}="false">
  <{{ t("responseDeclaration") }} identifier="RESPONSE" cardinality="single" {{ a("baseType") }}="identifier">
    <{{ t("correctResponse") }}><{{ t("value") }}>{{ choices(item)[item.answer].letter }}</{{ t("value") }}></{{ t("correctResponse") }}>
  </{{ t("responseDeclaration") }}>
  <{{ t("outcomeDeclaration") }} identifier="SCORE" cardinality="single" {{ a("baseType") }}="float"/>
  {% if item.feedback %}
  <{{ t("outcomeDeclaration") }} identifier="FEEDBACK" cardinality="single" {{ a("baseType") }}="identifier"/>
  {% endif %}
  <{{ t("itemBody") }}>
    {{ passage_html(item.passage) | safe }}
    {% if item.picture %}
    <p>{{ image_html(item.picture, gallery.address) | safe }}</p>
    {% endif %}
    <{{ t("choiceInteraction") }} {{ a("responseIdentifier") }}="RESPONSE" shuffle="true" {{ a("maxChoices") }}="1">
      <{{ t("prompt") }}>{{ text_html(item.stem) | safe }}</{{ t("prompt") }}>
      {% for choice in choices(item) %}
      <{{ t("simpleChoice") }} identifier="{{ choice.letter }}"{% if choice.pinned %} fixed="true"{% endif %}>{{ choice_html(choice, gallery.address) | safe }}</{{ t("simpleChoice") }}>
      {% endfor %}
    </{{ t("choiceInteraction") }}>
  </{{ t("itemBody") }}>
  <{{ t("responseProcessing") }} template="{{ version.match_correct }}"/>
  {% if item.feedback %}
  {# Hidden only for a value that nothing sets, it follows any answer under the standard scoring. #}
  <{{ t("modalFeedback") }} {{ a("outcomeIdentifier") }}="FEEDBACK" identifier="WITHHELD" {{ a("showHide") }}="hide">
    {% set feedback %}<p>{{ text_html(item.feedback) | safe }}</p>{% endset %}
    {% if version.resource_suffix == "xmlv3p0" %}
    <qti-content-body>{{ feedback }}</qti-content-body>
    {% else %}
    {{ feedback }}
    {% endif %}
  </{{ t("modalFeedback") }}>
  {% endif %}
</{{ t("assessmentItem") }}>
