{# Lengths are in twentieths of a point; a line has 9,638. Word insists on the order of properties. #}
{% macro style(name, run="") %}
<w:style w:type="paragraph" w:styleId="{{ name.title().replace(' ', '') }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>{{ caller() }}</w:pPr><w:rPr>{{ run | safe }}</w:rPr></w:style>
{% endmacro %}
{% macro tabs(stops) %}
<w:tabs>{% for stop in stops %}<w:tab w:val="left" w:pos="{{ stop }}"/>{% endfor %}</w:tabs>
{%- endmacro %}
{% set sans = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/>' %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
  <w:rPrDefault><w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia" w:cs="Georgia"/><w:sz w:val="22"/></w:rPr></w:rPrDefault>
  <w:pPrDefault><w:pPr><w:widowControl/><w:spacing w:after="80" w:line="276" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="character" w:default="1" w:styleId="DefaultParagraphFont"><w:name w:val="Default Paragraph Font"/><w:semiHidden/></w:style>
{% call style("heading 1", sans + '<w:b/><w:sz w:val="36"/>') %}<w:keepNext/><w:spacing w:after="200"/><w:outlineLvl w:val="0"/>{% endcall %}
{% call style("heading 2", sans + '<w:b/>') %}<w:keepNext/><w:spacing w:before="360"/><w:outlineLvl w:val="1"/>{% endcall %}
{% call style("Name Line", sans + '<w:sz w:val="20"/>') %}<w:tabs>{% for stop in [5200, 7400, 9638] %}<w:tab w:val="left" w:leader="underscore" w:pos="{{ stop }}"/>{% endfor %}</w:tabs><w:spacing w:before="320" w:after="160"/>{% endcall %}
{% call style("Instructions") %}<w:pBdr><w:bottom w:val="single" w:sz="12" w:space="8" w:color="000000"/></w:pBdr>{% endcall %}
{% call style("Shared Text") %}<w:pBdr><w:left w:val="single" w:sz="16" w:space="8" w:color="999999"/></w:pBdr><w:ind w:left="200"/>{% endcall %}
{% call style("Question") %}<w:keepNext/><w:keepLines/><w:spacing w:before="260"/><w:ind w:left="560" w:hanging="560"/>{% endcall %}
{% call style("Question Text") %}<w:keepNext/><w:keepLines/><w:ind w:left="560"/>{% endcall %}
{% call style("Options 4") %}{{ tabs([2830, 5100, 7370]) }}<w:spacing w:after="40"/><w:ind w:left="560"/>{% endcall %}
{% call style("Options 2") %}{{ tabs([5100]) }}<w:spacing w:after="40"/><w:ind w:left="560"/>{% endcall %}
{% call style("Options 1") %}<w:keepLines/><w:spacing w:after="40"/><w:ind w:left="820" w:hanging="260"/>{% endcall %}
{% call style("Answer") %}<w:keepLines/><w:spacing w:before="120" w:after="0"/><w:ind w:left="560" w:hanging="560"/>{% endcall %}
{% call style("Explanation", '<w:sz w:val="19"/>') %}<w:spacing w:after="0"/><w:ind w:left="560"/>{% endcall %}
{% call style("footer", sans + '<w:sz w:val="18"/>') %}<w:jc w:val="center"/>{% endcall %}
{% for name, run in {
  "Target": '<w:b/><w:shd w:val="clear" w:color="auto" w:fill="E2E2E2"/>',
  "Reference": sans + '<w:vertAlign w:val="superscript"/>',
  "Label": sans + '<w:b/><w:sz w:val="20"/>',
  "Credit": sans + '<w:color w:val="444444"/><w:sz w:val="16"/>',
  "Emphasis": '<w:i/>',
}.items() %}
<w:style w:type="character" w:styleId="{{ name }}"><w:name w:val="{{ name }}"/><w:rPr>{{ run | safe }}</w:rPr></w:style>
{% endfor %}
</w:styles>
