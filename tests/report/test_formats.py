import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocument

from odd_tracker.domain.record import Refusal
from odd_tracker.report.documents.document import Document, Heading, Items, Quote, Table
from odd_tracker.report.documents.formats import written
from odd_tracker.report.log.phrases import LogLine
from tests.report.fights import AWKWARD

PIECES = [*AWKWARD, "[/code]", "[*]", "a|b", "`c`", "_u_", "&amp;", "1.", "-", "#", "\\", "![a](b)"]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map(" ".join)
PLACES = 6


def everywhere(name):
    table = Table(("Name", "State"), ((name, "standing"),))
    return Document(
        name, name, (Heading("Round 1"), Quote(name), Items((LogLine(name, name),)), table)
    )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data + "\n"


@given(NAMES)
def test_a_name_stays_text_in_html(name):
    page = Page(written(everywhere(name), "html"))
    assert page.tags == Page(written(everywhere("Bo"), "html")).tags
    assert page.text.count(name) >= PLACES


@given(NAMES)
def test_a_name_stays_text_in_bbcode(name):
    def tags(name):
        return re.findall(r"\[/?[a-z*]+\]", written(everywhere(name), "bbcode"))

    assert tags(name) == tags("Bo")
    assert {tag.strip("[/]") for tag in tags(name)} <= {"b", "i", "list", "*", "quote", "code"}
    assert written(everywhere(name), "bbcode").replace("\u200b", "").count(name) >= PLACES


@given(name=NAMES)
def test_a_name_stays_text_in_markdown(qapp, name):
    page = QTextDocument()
    page.setMarkdown(written(everywhere(name), "markdown"))
    assert page.toPlainText().count(name) >= PLACES


def test_rulings_and_private_notes_are_marked_in_words():
    blocks = (
        Items((LogLine("Gak flees.", "Morale", ruling=True),)),
        Quote("one\ntwo", secret=True),
    )
    assert written(Document("Hall", "Round 1", blocks), "text") == (
        "Hall\n====\nRound 1\n\n  Gak flees. (ruling)  [Morale]\n\n  > Private: one\n  > two\n"
    )


def test_an_unknown_format_is_refused():
    with pytest.raises(Refusal, match="Did you mean markdown"):
        written(everywhere("Bo"), "markdwn")
