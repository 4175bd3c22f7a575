<?xml version="1.0" encoding="UTF-8"?>
<quiz xmlns="http://canvas.instructure.com/xsd/cccv1p0" identifier="{{ quiz }}">
  <title>{{ title }}</title>
  {# Canvas shuffles the options of every question or of none. #}
  <shuffle_answers>{{ "false" if items | selectattr("pinned") | list else "true" }}</shuffle_answers>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ items | length }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
</quiz>
