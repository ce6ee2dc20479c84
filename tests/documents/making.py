"""Makes small files of each format, and reads them without leaving the process."""

import io
import zipfile
from email.message import EmailMessage

import openpyxl
import pymupdf

from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.documents.parsing import parse
from reviewapp.documents.upload import Upload

_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_NAMESPACES = (
    f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{_RELATIONSHIPS}" '
    f'xmlns:mc="{_SCHEMAS}/markup-compatibility/2006"'
)
_WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_ROOTS = {"header": "hdr", "footer": "ftr"}


def parsed(data, name="file", ocr=None):
    return parse(Upload(data.encode() if isinstance(data, str) else data, name, ocr))


def lines(data, name="file"):
    return parsed(data, name).text.split("\n")


def cells(document):
    return [
        [[cell.of(document.text) for cell in row] for row in table.rows]
        for table in document.tables
    ]


def hidden(document):
    return [(each.text, each.reason) for each in document.hidden]


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def pdf(*pages, **saving):
    """A PDF with a page for each list of marks: (x, y, text[, options]), or a drawing function."""
    document = pymupdf.open()
    for marks in pages:
        page = document.new_page(width=612, height=792)
        for mark in marks:
            if callable(mark):
                mark(page)
            else:
                x, y, text, *options = mark
                page.insert_text((x, y), text, **{"fontsize": 10, **dict(*options)})
    return document.tobytes(**saving)


def typed(*texts, x=72, y=150, leading=12, **options):
    """Marks for consecutive lines. An empty one leaves a gap."""
    return [(x, y + n * leading, text, options) for n, text in enumerate(texts) if text]


def picture_of(data, dpi=150):
    return pymupdf.open(stream=data)[0].get_pixmap(dpi=dpi).tobytes("png")


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content, properties=""):
    inner = "".join(each if each.startswith("<") else run(each) for each in content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"


def table(*rows):
    def cell(content):
        return f"<w:tc>{content if content.startswith('<') else paragraph(content)}</w:tc>"

    body = "".join(
        row if isinstance(row, str) else f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows
    )
    return f"<w:tbl>{body}</w:tbl>"


def docx(*body, link="https://example.com/report", **parts):
    """A Word file. Each part is named for its kind, which is its relationship's id too."""
    links = [
        f'<Relationship Id="{kind}" Type="{_RELATIONSHIPS}/{kind}" Target="{kind}.xml"/>'
        for kind in parts
    ]
    links.append(
        f'<Relationship Id="link" Type="{_RELATIONSHIPS}/hyperlink" '
        f'Target="{link}" TargetMode="External"/>'
    )
    types = {"document": "document.main"} | {kind: kind for kind in parts}
    overrides = (
        f'<Override PartName="/word/{name}.xml" ContentType="{_WORD_TYPE}.{kind}+xml"/>'
        for name, kind in types.items()
    )
    contents = {"document": f"<w:body>{''.join(body)}</w:body>", **parts}
    return zipped(
        {
            "[Content_Types].xml": (
                f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
                'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
                f"{''.join(overrides)}</Types>"
            ),
            "_rels/.rels": _relationships(
                f'<Relationship Id="main" Type="{_RELATIONSHIPS}/officeDocument" '
                'Target="word/document.xml"/>'
            ),
            "word/_rels/document.xml.rels": _relationships("".join(links)),
            **{
                f"word/{kind}.xml": _part(_ROOTS.get(kind, kind), xml)
                for kind, xml in contents.items()
            },
        }
    )


def _relationships(links):
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _part(root, xml):
    return f"<w:{root} {_NAMESPACES}>{xml}</w:{root}>"


def xlsx(rows, prepare=lambda sheet: None):
    book = openpyxl.Workbook()
    book.active.title = "Ledger"
    for row in rows:
        book.active.append(row)
    prepare(book.active)
    book.save(output := io.BytesIO())
    return output.getvalue()


def mail(body="See attached.", attachments=None):
    message = EmailMessage()
    message["From"], message["To"] = "seller@example.com", "buyer@example.com"
    message["Date"], message["Subject"] = "Wed, 04 Mar 2026 09:30:00 +0000", "Café account"
    message.set_content(body)
    for name, data in (attachments or {}).items():
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def replacing(document, old, new):
    start = document.text.index(old)
    return Edit(Span(start, start + len(old)), new)
