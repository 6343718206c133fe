<?xml version="1.0" encoding="UTF-8"?>
{% macro field(tag, fragment, images) %}
<{{ tag }} format="html">
      <text><![CDATA[{{ fragment.html }}]]></text>
      {% for name in fragment.drawings %}
      <file name="{{ name }}" path="/" encoding="base64">{{ images[name] }}</file>
      {% endfor %}
    </{{ tag }}>
{%- endmacro %}
<quiz>
{% for category in categories %}
  <question type="category">
    <category><text>$course$/top/{{ title }}/{{ category.name }}</text></category>
  </question>
  {% for question in category.questions %}
  <question type="cloze">
    <name><text>{{ question.name }}</text></name>
    {{ field("questiontext", question.text, images) }}
    {{ field("generalfeedback", question.solution, images) }}
    <penalty>0.3333333</penalty>
    <hidden>0</hidden>
    <idnumber>{{ question.identifier }}</idnumber>
    <hint format="html"><text><![CDATA[{{ question.hint }}]]></text></hint>
  </question>
  {% endfor %}
{% endfor %}
</quiz>
