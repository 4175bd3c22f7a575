{% macro paragraph(style, extra="") %}
<w:p><w:pPr><w:pStyle w:val="{{ style }}"/>{{ extra | safe }}</w:pPr>{{ caller() }}</w:p>
{% endmacro %}
{% macro run(text, style="") %}
<w:r>{% if style %}<w:rPr><w:rStyle w:val="{{ style }}"/></w:rPr>{% endif %}
{% for line in text.replace("\t", " ").split("\n") %}{% if not loop.first %}<w:br/>{% endif %}<w:t xml:space="preserve">{{ line }}</w:t>{% endfor %}</w:r>
{%- endmacro %}
{% set tab %}<w:r><w:tab/></w:r>{% endset %}
{% macro number(entry) %}{{ run(entry.number ~ ".", "Label") }}{{ tab }}{% endmacro %}
{% macro prose(runs) %}
{% for part in runs %}{{ run(part.text, "Target" if part.target else "") }}{{ run(part.label, "Reference") if part.label else "" }}{% endfor %}
{% endmacro %}
{% macro image(picture, widest, tallest, framed) %}
{% set cx, cy = extent(picture, widest, tallest) %}
{% set name, id = gallery.name(picture), next_id() %}
<w:r><w:drawing><wp:inline><wp:extent cx="{{ cx }}" cy="{{ cy }}"/><wp:effectExtent l="9525" t="9525" r="9525" b="9525"/><wp:docPr id="{{ id }}" name="Picture {{ id }}" descr="{{ picture.alt }}"/>
<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="{{ id }}" name="{{ name }}"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="image{{ name.removesuffix('.png') }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext cx="{{ cx }}" cy="{{ cy }}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
{% if framed %}<a:ln w="6350"><a:solidFill><a:srgbClr val="999999"/></a:solidFill></a:ln>{% endif %}
</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>
{%- endmacro %}
{% macro option(choice, side) %}
{{ run(choice.letter ~ "  ", "Label") }}{{ image(choice.picture, side, side, true) if choice.picture else run(choice.text) }}
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<w:body>
{% if options.part != "key" %}
  {% call paragraph("Heading1") %}{{ run(options.title) }}{% endcall %}
  {% call paragraph("NameLine") %}{% for label in ["Name ", "  Class ", "  Date "] %}{{ run(label) }}{{ tab }}{% endfor %}{% endcall %}
  {% call paragraph("Instructions") %}{{ run("Circle the letter of the best answer to each question.") }}{% endcall %}
  {% for entry in entries %}
    {% set text = entry.text %}
    {% set own = text and not text.name and text.paragraphs %}
    {% if text and text.name %}
      {% call paragraph("Heading2") %}{{ run(text.name ~ " · Questions " ~ text.questions) }}{% endcall %}
      {% for runs in text.paragraphs %}
        {% call paragraph("SharedText") %}{{ prose(runs) }}{% endcall %}
      {% endfor %}
    {% elif own %}
      {% for runs in text.paragraphs %}
        {% call paragraph("Question" if loop.first else "QuestionText") %}{{ number(entry) if loop.first else "" }}{{ prose(runs) }}{% endcall %}
      {% endfor %}
    {% endif %}
    {% if text and text.credit %}
      {% call paragraph("QuestionText" if own else "SharedText") %}{{ run(text.credit, "Credit") }}{% endcall %}
    {% endif %}
    {% call paragraph("QuestionText" if own else "Question") %}{{ "" if own else number(entry) }}{{ run("See " ~ entry.see ~ ". ", "Emphasis") if entry.see else "" }}{{ run(entry.item.stem) }}{% endcall %}
    {% if entry.item.picture %}
      {% call paragraph("QuestionText") %}{{ image(entry.item.picture, 155, 48, false) }}{% endcall %}
    {% endif %}
    {% for across, row in entry.rows %}
      {% call paragraph("Options" ~ across, "" if loop.last else "<w:keepNext/>") %}{% for choice in row %}{{ "" if loop.first else tab }}{{ option(choice, 23) }}{% endfor %}{% endcall %}
    {% endfor %}
  {% endfor %}
{% endif %}
{% if options.part != "worksheet" %}
  {% call paragraph("Heading1", "<w:pageBreakBefore/>" if options.part == "both" else "") %}{{ run("Answer key: " ~ options.title) }}{% endcall %}
  {% for entry in entries %}
    {% call paragraph("Answer", "<w:keepNext/>" if entry.item.feedback else "") %}{{ number(entry) }}{{ option(entry.key, 14) }}{% endcall %}
    {% if entry.item.feedback %}
      {% call paragraph("Explanation") %}{{ run(entry.item.feedback) }}{% endcall %}
    {% endif %}
  {% endfor %}
{% endif %}
<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1020" w:right="1134" w:bottom="1134" w:left="1134" w:header="567" w:footer="567" w:gutter="0"/></w:sectPr>
</w:body>
</w:document>
