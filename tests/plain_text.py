"""The words of a page or a PDF, without its markup."""

import re
from io import BytesIO

from pypdf import PdfReader


def text_of(markup):
    return " ".join(re.sub(r"<[^>]*>", " ", markup).split())


def text_of_pdf(content):
    """The words on every page, with one space between them."""
    pages = PdfReader(BytesIO(content)).pages
    return " ".join(" ".join(page.extract_text() for page in pages).split())
