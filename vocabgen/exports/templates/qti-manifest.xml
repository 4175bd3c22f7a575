<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="{{ version.manifest_namespace }}" identifier="{{ quiz }}-manifest">
  <metadata><schema>{{ version.schema }}</schema><schemaversion>{{ version.schema_version }}</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ quiz }}" type="imsqti_test_{{ version.resource_suffix }}" href="test.xml">
      <file href="test.xml"/>
      {% for item in items %}
      <dependency identifierref="item-{{ item.id }}"/>
      {% endfor %}
    </resource>
    {% for item in items %}
    <resource identifier="item-{{ item.id }}" type="imsqti_item_{{ version.resource_suffix }}" href="item-{{ item.id }}.xml">
      <file href="item-{{ item.id }}.xml"/>
      {% for picture in pictures_of(item) %}
      <file href="{{ gallery.address(picture) }}"/>
      {% endfor %}
    </resource>
    {% endfor %}
  </resources>
</manifest>
