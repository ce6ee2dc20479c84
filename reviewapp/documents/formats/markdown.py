"""Markdown, read as it would be shown: without its marks, and with pipe tables as tables."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from reviewapp.documents.builder import Builder
from reviewapp.documents.formats.decoding import decode
from reviewapp.documents.formats.text import unwrapped, write_text
from reviewapp.documents.model import Document, Format, Role
from reviewapp.documents.upload import Upload

# Indented lines in a letter are an address or a quotation, not code; and a list of
# link targets is a list of sources, which must stay in the text.
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "reference"])


def read(upload: Upload) -> Document:
    builder = Builder()
    _write(builder, SyntaxTreeNode(_PARSER.parse(decode(upload.data))))
    return builder.finish(upload, Format.MARKDOWN)


def _write(builder: Builder, node: SyntaxTreeNode, marker: str = "") -> None:
    match node.type:
        case "heading":
            builder.paragraph(marker + _inline(node), Role.HEADING)
        case "paragraph":
            _write_paragraph(builder, marker + _inline(node))
        case "table":
            rows = (row for section in node.children for row in section.children)
            builder.table([_inline(cell) for cell in row.children] for row in rows)
        case "fence":
            write_text(builder, node.content)
        case "html_block":
            from reviewapp.documents.formats.html import write_html

            write_html(builder, node.content)
        case _:
            for child, child_marker in _marked_children(node):
                _write(builder, child, marker + child_marker)
                marker = ""


def _write_paragraph(builder: Builder, text: str) -> None:
    if "\t" in text:
        write_text(builder, text.replace("\v", "\n"))
        return
    for passage in text.split("\v"):
        for paragraph in unwrapped(passage.split("\n")):
            builder.paragraph(paragraph)


def _marked_children(node: SyntaxTreeNode) -> Iterator[tuple[SyntaxTreeNode, str]]:
    first = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else 1
    for number, child in enumerate(node.children, first):
        markers = {"ordered_list": f"{number}{child.markup} ", "bullet_list": "• "}
        yield child, markers.get(node.type, "")


def _inline(node: SyntaxTreeNode) -> str:
    """The node's text, with a newline for a soft break and a vertical tab for a hard one."""
    inner = "".join(map(_inline, node.children))
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "softbreak":
            return "\n"
        case "hardbreak":
            return "\v"
        case "html_inline":
            return _tag(node.content)
        case "link":
            target = str(node.attrs["href"])
            return f"{inner} ({target})" if "://" in target and target != inner else inner
        case "s":
            return f"~~{inner}~~"  # Without its marks, struck text would read as live.
        case _:
            return inner


def _tag(markup: str) -> str:
    """Formatting tags vanish; anything else in angle brackets may be a blank left unfilled."""
    name = markup.strip("</ >").lower()
    if name == "br":
        return "\v"
    return "" if name in {"b", "i", "u", "em", "strong", "sub", "sup", "small"} else markup
