<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
  {% for part in ["styles", "settings", "footer"] %}
  <Relationship Id="{{ part }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{{ part }}" Target="{{ part }}.xml"/>
  {% endfor %}
  {% for name in gallery.files %}
  <Relationship Id="image{{ name.removesuffix('.png') }}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/image" Target="media/{{ name }}"/>
  {% endfor %}
</Relationships>
