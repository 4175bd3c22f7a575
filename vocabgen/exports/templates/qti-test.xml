<?xml version="1.0" encoding="UTF-8"?>
<{{ t("assessmentTest") }} xmlns="{{ version.namespace }}" identifier="{{ quiz }}" title="{{ title }}">
  <{{ t("testPart") }} identifier="part" {{ a("navigationMode") }}="nonlinear" {{ a("submissionMode") }}="simultaneous">
    <{{ t("assessmentSection") }} identifier="section" title="{{ title }}" visible="true">
      {% for item in items %}
      <{{ t("assessmentItemRef") }} identifier="item-{{ item.id }}" href="item-{{ item.id }}.xml"/>
      {% endfor %}
    </{{ t("assessmentSection") }}>
  </{{ t("testPart") }}>
</{{ t("assessmentTest") }}>
