"""A script: HTML on standard input, a PDF on standard output, and the footer as its argument."""

import sys
from io import BytesIO

import pymupdf

PAGE = pymupdf.paper_rect("a4")
MARGIN = 56
TEXT = pymupdf.Rect(MARGIN, MARGIN, PAGE.width - MARGIN, PAGE.height - MARGIN)
GREY = (0.34, 0.37, 0.41)


def typeset(html: str, footer: str) -> bytes:
    buffer = BytesIO()
    writer = pymupdf.DocumentWriter(buffer)
    story = pymupdf.Story(html)
    more = True
    while more:
        device = writer.begin_page(PAGE)
        more, _ = story.place(TEXT)
        story.draw(device)
        writer.end_page()
    writer.close()

    document = pymupdf.open(stream=buffer)
    for number, page in enumerate(document.pages(), 1):
        line = f"{footer}  ·  Confidential  ·  Page {number} of {len(document)}"
        page.insert_text((MARGIN, PAGE.height - MARGIN / 2), line, fontsize=7, color=GREY)
    document.set_metadata({"title": footer, "creator": "Coldread"})
    document.subset_fonts()
    return bytes(document.tobytes(garbage=3, deflate=True))


if __name__ == "__main__":
    pymupdf.set_messages(stream=sys.stderr)
    sys.stdout.buffer.write(typeset(sys.stdin.buffer.read().decode(), sys.argv[1]))
