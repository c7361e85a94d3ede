import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from odd_tracker.model import reports
from odd_tracker.report.documents.discord import discord_parts
from odd_tracker.report.documents.document import Document, Heading, Items, Quote, Table, Text
from odd_tracker.report.log.phrases import LogLine
from tests.report.fights import guardroom, played

BITS = ["@everyone", "<@12>", "**", "_", "`", "||", "~~", "> ", "# ", "-# ", "- ", "1. ", "\\"]
BITS += ["[a](b)", "https://a.b", ":fire:", "<b>", "&amp;", "🐉", "word ", "An end. ", "\n"]
TEXTS = st.lists(st.tuples(st.sampled_from(BITS), st.sampled_from([1, 1, 1, 900])), max_size=5).map(
    lambda runs: "".join(bit * times for bit, times in runs)
)


def shown(part):
    """What a reader sees below the title. Nothing in it may be markup."""
    inline = [token for token in MarkdownIt().enable("strikethrough").parse(part) if token.children]
    children = [child for token in inline[1:] for child in token.children]
    assert {child.type for child in children} <= {"text", "softbreak"}
    return "".join(child.content for child in children)


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_any_text_stays_whole_and_stays_text(title, text, note, item):
    blocks = (Text(text), Quote(note), Heading("Foes"), Items((LogLine(item),)))
    parts = discord_parts(Document(f"T{title}", "Round 1", blocks))
    assert all(len(part.encode("utf-16-le")) <= 4000 for part in parts)
    assert not re.search(r"@(?!\u200b)|://|:fire:|\|\|", "".join(parts))
    assert squeezed("".join(map(shown, parts))) == squeezed(f"Round 1{text}{note}Foes{item}")


def test_a_long_paragraph_is_cut_between_sentences():
    parts = discord_parts(Document("T", "", (Text("Aldous hits the ogre again. " * 200),)))
    assert len(parts) > 2
    assert all(part.endswith("again.") for part in parts)


def test_parts_are_numbered_and_never_end_on_a_heading():
    parts = discord_parts(reports.log_document(played(guardroom(), 3), None, True))
    assert len(parts) > 2
    for number, part in enumerate(parts, 1):
        assert part.splitlines()[0].endswith(f"({number}/{len(parts)})")
        assert part.splitlines()[-1].startswith("- ")


def test_a_table_becomes_a_list():
    table = Table(("Party", "State"), (("Ilse", "asleep"),))
    assert discord_parts(Document("T", "S", (table,))) == [
        "## T\n\nS\n\n**Party · State**\n- Ilse · asleep"
    ]
