<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
  <Default Extension="xml" ContentType="application/xml"/>
  <Default Extension="png" ContentType="image/png"/>
  {% for part, type in [("document", "document.main"), ("styles", "styles"), ("settings", "settings"), ("footer", "footer")] %}
  <Override PartName="/word/{{ part }}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.{{ type }}+xml"/>
  {% endfor %}
</Types>
