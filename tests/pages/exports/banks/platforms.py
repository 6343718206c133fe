"""What Moodle and Canvas do with a file of questions, after their importers' rules. Neither runs here."""

import base64
import html
import io
import re
import zipfile
from dataclasses import dataclass
from html.parser import HTMLParser
from xml.etree import ElementTree

PNG = b"\x89PNG"
ENGLISH, SPANISH = ",", "."  # what groups the thousands, in the platform's own language
LONGEST_IN_CANVAS = 16_384

# In a blank, a sign after & or \ is not syntax.
_BLANK = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%-?\d+%)?(.+?)(?:(?<![\\&])#(.*))?", re.DOTALL)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"


class Rendered(HTMLParser):
    """What a browser makes of some HTML."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.images, self.runs = set(), [], []
        self.feed(source)
        self.close()
        self.text = "".join(self.runs)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attributes))

    def handle_data(self, data):
        self.runs.append(data)


def assert_inert(source):
    """No name has become a tag, a delimiter of MathJax or the address of a file."""
    rendered = Rendered(source)
    assert not rendered.tags & {"script", "b"}
    assert all(image["src"].endswith(".png") for image in rendered.images)
    assert not any(re.search(r"\\[(\[]|\$\$|\x01", run) for run in rendered.runs)
    assert source.count("@@PLUGINFILE@@") + source.count("$IMS-CC-FILEBASE$") == len(rendered.images)


@dataclass
class Alternative:
    score: float
    answer: str
    feedback: str


@dataclass
class Blank:
    form: str
    alternatives: list[Alternative]

    def typed(self, reply, thousands=ENGLISH):
        """The first alternative that fits. What follows the number, such as /8 or %, is ignored."""
        assert self.form == "NUMERICAL"
        plain = reply.replace(",", "") if "." in reply else reply.replace(thousands, "").replace(",", ".")
        number = float(re.match(_NUMBER, plain)[0])
        for each in self.alternatives:
            centre, _, margin = each.answer.partition(":")
            if centre == "*" or abs(number - float(centre)) <= float(margin) + 1e-14 * max(1, abs(number)):
                return each
        return Alternative(0, "", "")


@dataclass
class Cloze:
    name: str
    identifier: str
    text: str  # without its blanks
    blanks: list[Blank]
    feedback: str


def _blank(form, inside):
    alternatives = []
    for source in re.split(r"(?<!\\)~", inside):
        grade, answer, feedback = _ALTERNATIVE.fullmatch(source).groups("")
        score = 1 if grade == "=" else int(grade.strip("%") or 0) / 100
        alternatives.append(Alternative(score, html.unescape(answer), html.unescape(feedback)))
    assert any(each.score == 1 for each in alternatives)
    if form == "NUMERICAL":
        assert all(re.fullmatch(rf"{_NUMBER}:{_NUMBER}|\*", each.answer) for each in alternatives)
    else:
        assert form == "MULTICHOICE"
        assert len(alternatives) > 1
    return Blank(form, alternatives)


def _moodle_field(field):
    """A field has only the files that stand in it."""
    assert field.get("format") == "html"
    files = {f"@@PLUGINFILE@@/{file.get('name')}": base64.b64decode(file.text) for file in field.iter("file")}
    assert all(files[image["src"]].startswith(PNG) for image in Rendered(field.findtext("text")).images)
    return field.findtext("text")


def moodle_pools(content):
    """The questions of each category."""
    pools, quiz = {}, ElementTree.fromstring(content)
    assert quiz.tag == "quiz"
    for question in quiz:
        if question.get("type") == "category":
            pool = pools.setdefault(question.findtext("category/text"), [])
            continue
        assert question.get("type") == "cloze"
        text = _moodle_field(question.find("questiontext"))
        blanks = [_blank(form, inside) for _weight, form, inside in _BLANK.findall(text)]
        name, identifier = question.findtext("name/text"), question.findtext("idnumber")
        feedback = _moodle_field(question.find("generalfeedback"))
        pool.append(Cloze(name, identifier, _BLANK.sub("", text), blanks, feedback))
    return pools


class CanvasQuestion:
    def __init__(self, item, files):
        fields = {field[0].text: field[1].text for field in item.findall(".//{*}qtimetadatafield")}
        self.form, self.identifier = fields["question_type"], item.get("ident")
        self.text = item.findtext("{*}presentation/{*}material/{*}mattext")
        assert len(self.text) <= LONGEST_IN_CANVAS
        labels = item.findall(".//{*}render_choice/{*}response_label")
        self.options = {label.get("ident"): label.findtext(".//{*}mattext") for label in labels}
        assert not any(re.search("correct|wrong|solution|general|all", ident) for ident in self.options)
        self.feedback = {
            each.get("ident"): each.findtext(".//{*}mattext") for each in item.findall("{*}itemfeedback")
        }
        assert {each.get("linkrefid") for each in item.findall(".//{*}displayfeedback")} <= set(self.feedback)
        self.menus = {
            menu.get("ident").removeprefix("response_"): [
                label.get("ident") for label in menu.find("{*}render_choice")
            ]
            for menu in item.findall(".//{*}response_lid")
        }
        if self.form == "multiple_dropdowns_question":
            assert all(html.unescape(self.text).count(f"[{menu}]") == 1 for menu in self.menus)
        self._conditions = item.findall(".//{*}respcondition")
        for source in (self.text, *self.feedback.values()):
            assert "svg" not in Rendered(source).tags
            for image in Rendered(source).images:
                assert files[image["src"].removeprefix("$IMS-CC-FILEBASE$/")].startswith(PNG)

    def accepts(self, number):
        """Every range counts as right, whatever its score, and has only four decimals."""
        assert self.form == "numerical_question"
        ranges = [(each.findtext(".//{*}vargte"), each.findtext(".//{*}varlte")) for each in self._conditions]
        return any(round(float(low), 4) <= number <= round(float(high), 4) for low, high in ranges if low)

    @property
    def right_options(self):
        scoring = [each for each in self._conditions if float(each.findtext("{*}setvar", "0"))]
        named = {equal.text for each in scoring for equal in each.findall(".//{*}varequal")}
        return named - {equal.text for each in scoring for equal in each.findall(".//{*}not/{*}varequal")}


def canvas_documents(content):
    """The manifest, the assessment, and the images that the manifest lists."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = {}
    for resource in manifest.findall(".//{*}resource"):
        path = resource.find("{*}file").get("href")
        listed.setdefault(resource.get("type"), {})[path] = archive.read(path)
    [assessment] = listed["imsqti_xmlv1p2"].values()
    return manifest, ElementTree.fromstring(assessment), listed.get("webcontent", {})


def canvas_pools(content):
    """The questions of each group, from which one is drawn."""
    _manifest, assessment, images = canvas_documents(content)
    pools = {}
    for group in assessment.findall(".//{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        assert group.get("title") not in pools
        pools[group.get("title")] = [CanvasQuestion(item, images) for item in group.findall("{*}item")]
    return pools
