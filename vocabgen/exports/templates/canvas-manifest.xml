<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1" identifier="{{ quiz }}-manifest">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources>
    <resource identifier="{{ quiz }}" type="imsqti_xmlv1p2">
      <file href="{{ quiz }}/{{ quiz }}.xml"/>
      <dependency identifierref="{{ quiz }}-settings"/>
    </resource>
    <resource identifier="{{ quiz }}-settings" type="associatedcontent/imscc_xmlv1p1/learning-application-resource" href="{{ quiz }}/assessment_meta.xml">
      <file href="{{ quiz }}/assessment_meta.xml"/>
    </resource>
    {% for name in gallery.files %}
    <resource identifier="image-{{ name.removesuffix('.png') }}" type="webcontent" href="images/{{ name }}"><file href="images/{{ name }}"/></resource>
    {% endfor %}
  </resources>
</manifest>
