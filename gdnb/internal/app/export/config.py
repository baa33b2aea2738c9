"""Configures nbconvert for a notebook whose Markdown markdown.go has already turned into HTML."""

import html
import re
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

CODE_BLOCK = re.compile(r'<code class="language-([^"]+)">([^<]*)</code>')


def coloured(block: re.Match[str]) -> str:
    try:
        lexer = get_lexer_by_name(block[1], stripnl=False)
    except ClassNotFound:
        return block[0]
    code = highlight(html.unescape(block[2]), lexer, HtmlFormatter(nowrap=True))
    return f'<code class="highlight">{code}</code>'


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.TemplateExporter.template_file = str(Path(__file__).with_name("page.html.j2"))
c.TemplateExporter.filters = {
    "markdown2html": lambda prose: CODE_BLOCK.sub(coloured, prose),
    "strip_files_prefix": lambda prose: prose,  # a folder may really be named files
}
