import pymupdf

from reviewapp.documents.builder import Builder
from reviewapp.documents.layout.sheet import Sheet
from reviewapp.documents.layout.writing import write_sheets
from reviewapp.documents.model import Document, Format
from reviewapp.documents.pdf.drawings import drawings_of
from reviewapp.documents.pdf.glyphs import text_layer
from reviewapp.documents.upload import Upload


def read(upload: Upload) -> Document:
    builder, sheets = Builder(), []
    with pymupdf.open(stream=upload.data, filetype="pdf") as pdf:
        if pdf.needs_pass:
            raise upload.locked()
        for page in pdf:
            layer = text_layer(page)
            drawn = drawings_of(page, layer)
            sheet = Sheet(
                page.number + 1,
                layer.rect.width,
                layer.rect.height,
                across=drawn.across,
                down=drawn.down,
            )
            for stroke in layer.strokes:
                tokens = stroke.tokens
                if stroke.joined and sheet.tokens:
                    sheet.tokens[-1].text += tokens[0].text
                    sheet.tokens[-1].right = tokens[0].right
                    tokens = tokens[1:]
                sheet.tokens += tokens
            if not sheet.tokens:
                builder.unread.append(f"Page {sheet.number} is a scan that has not been read yet.")
            sheets.append(sheet)
    write_sheets(builder, sheets)
    return builder.finish(upload, Format.PDF)
