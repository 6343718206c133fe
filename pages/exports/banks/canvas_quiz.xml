<?xml version="1.0" encoding="UTF-8"?>
{% macro metadata(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro material(html) %}
<material><mattext texttype="text/html">{{ html|forceescape }}</mattext></material>
{%- endmacro %}
{% macro equal(value, response="response1") %}
<varequal respident="{{ response }}">{{ value }}</varequal>
{%- endmacro %}
{% macro show(feedback, condition="<other/>"|safe) %}
<respcondition continue="Yes"><conditionvar>{{ condition }}</conditionvar><displayfeedback feedbacktype="Response" linkrefid="{{ feedback }}_fb"/></respcondition>
{%- endmacro %}
{% macro feedback(name, html) %}
<itemfeedback ident="{{ name }}_fb"><flow_mat>{{ material(html) }}</flow_mat></itemfeedback>
{%- endmacro %}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.imsglobal.org/xsd/ims_qtiasiv1p2 http://www.imsglobal.org/xsd/ims_qtiasiv1p2p1.xsd">
<assessment ident="{{ quiz }}" title="{{ title }}">
<qtimetadata>{{ metadata("cc_maxattempts", 1) }}</qtimetadata>
<section ident="root_section">
{% for group, questions in groups.items() %}
<section ident="{{ quiz }}_{{ loop.index }}" title="{{ group }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>{{ questions[0].reply.points }}</points_per_item></selection_extension></selection></selection_ordering>
{% for question in questions %}
{% set reply, options = question.reply, question.options %}
{% set menus = options.values()|map(attribute="menu")|select|unique|list %}
{% set several = reply.form == "multiple_answers_question" %}
<item ident="{{ question.identifier }}" title="{{ question.title }}">
  <itemmetadata><qtimetadata>
    {{ metadata("question_type", reply.form) }}
    {{ metadata("points_possible", reply.points) }}
    {{ metadata("original_answer_ids", options|join(",") or question.identifier ~ "_0") }}
    {{ metadata("assessment_question_identifierref", question.identifier ~ "_bank") }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ material(question.text) }}
    {% if menus %}
    {% for menu in menus %}
    <response_lid ident="response_{{ menu }}"><material><mattext>{{ menu }}</mattext></material><render_choice>
      {% for name, option in options.items() if option.menu == menu %}
      <response_label ident="{{ name }}"><material><mattext texttype="text/plain">{{ option.text }}</mattext></material></response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% endfor %}
    {% elif options %}
    <response_lid ident="response1" rcardinality="{{ 'Multiple' if several else 'Single' }}"><render_choice>
      {% for name, option in options.items() %}
      <response_label ident="{{ name }}">{{ material(option.text) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% else %}
    <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    {{ show("general") }}
    {% for name, option in options.items() if option.comment %}
    {{ show(name, equal(name)) }}
    {% endfor %}
    {% if menus %}
    {% for name, option in options.items() if option.right %}
    <respcondition><conditionvar>{{ equal(name, "response_" ~ option.menu) }}</conditionvar><setvar action="Add" varname="SCORE">{{ "%.2f"|format(100 / menus|length) }}</setvar></respcondition>
    {% endfor %}
    {% else %}
    <respcondition continue="No">
      <conditionvar>
        {% if several %}
        <and>
          {% for name, option in options.items() %}
          {% if option.right %}{{ equal(name) }}{% else %}<not>{{ equal(name) }}</not>{% endif +%}
          {% endfor %}
        </and>
        {% elif options %}
        {% for name, option in options.items() if option.right %}
        {{ equal(name) }}
        {% endfor %}
        {% else %}
        {% set value, low, high = reply.bounds %}
        <or>{{ equal(value) }}<and><vargte respident="response1">{{ low }}</vargte><varlte respident="response1">{{ high }}</varlte></and></or>
        {% endif %}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
    {% endif %}
    {% if question.if_wrong and not menus %}
    {{ show("general_incorrect") }}
    {% endif %}
  </resprocessing>
  {{ feedback("general", question.solution) }}
  {% if question.if_wrong %}
  {{ feedback("general_incorrect", question.if_wrong) }}
  {% endif %}
  {% for name, option in options.items() if option.comment %}
  {{ feedback(name, option.comment) }}
  {% endfor %}
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
