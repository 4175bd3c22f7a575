{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(text, type="html") %}
<material><mattext texttype="text/{{ type }}">{{ text }}</mattext></material>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
  <assessment ident="{{ quiz }}" title="{{ title }}">
    <section ident="root_section">
      {% for item in items %}
      {% set first = loop.index * 100 %}
      <item ident="{{ quiz }}-{{ item.id }}" title="{{ name_of(item) }}">
        <itemmetadata><qtimetadata>
          {{ field("question_type", "multiple_choice_question") }}
          {{ field("points_possible", 1) }}
          {{ field("original_answer_ids", range(first, first + item.options | length) | join(",")) }}
          {{ field("assessment_question_identifierref", quiz ~ "-bank-" ~ item.id) }}
        </qtimetadata></itemmetadata>
        <presentation>
          {{ material(question_html(item, gallery.address)) }}
          <response_lid ident="response1" rcardinality="Single"><render_choice>
            {# A picture has a caption, or results would show no answer. #}
            {% for choice in choices(item) %}
            <response_label ident="{{ first + loop.index0 }}">{{ material(choice_html(choice, gallery.address) + " " + text_html(choice.caption)) if choice.picture else material(choice.text, "plain") }}</response_label>
            {% endfor %}
          </render_choice></response_lid>
        </presentation>
        <resprocessing>
          <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
          {% if item.feedback %}
          <respcondition continue="Yes">
            <conditionvar><other/></conditionvar>
            <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
          </respcondition>
          {% endif %}
          <respcondition continue="No">
            <conditionvar><varequal respident="response1">{{ first + item.answer }}</varequal></conditionvar>
            <setvar varname="SCORE" action="Set">100</setvar>
          </respcondition>
        </resprocessing>
        {% if item.feedback %}
        <itemfeedback ident="general_fb"><flow_mat>{{ material("<p>" + text_html(item.feedback) + "</p>") }}</flow_mat></itemfeedback>
        {% endif %}
      </item>
      {% endfor %}
    </section>
  </assessment>
</questestinterop>
