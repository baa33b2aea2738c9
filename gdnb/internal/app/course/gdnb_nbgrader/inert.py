"""Takes the scripts out of what Formgrader shows. A script there could use the teacher's Jupyter and files."""

import base64
import re
from typing import Any

import bleach
import jinja2
from bleach.css_sanitizer import CSSSanitizer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode, from_dict

from .records import Resources

TAGS = """a b blockquote br caption code del details div em figcaption figure h1 h2 h3 h4 h5 h6 hr i img li ol p pre
small span strong sub summary sup table tbody td tfoot th thead tr u ul"""
ATTRIBUTES = ("alt", "colspan", "height", "open", "rowspan", "src", "start", "style", "title", "width")
UNSEEN = re.compile(r"<(style|script)\b[^<]*(?:</\1>)?", re.IGNORECASE)  # bleach would show their text


def is_harmless(_tag: str, name: str, value: str) -> bool:
    """A link must lead to the web, and not to a page that the student handed in."""
    return value.startswith(("https://", "#")) if name == "href" else name in ATTRIBUTES


def clean(html: str) -> str:
    rules = {"attributes": is_harmless, "protocols": ["https", "data"], "css_sanitizer": CSSSanitizer()}
    return str(bleach.clean(UNSEEN.sub("", html), tags=TAGS.split(), strip=True, **rules))


@jinja2.pass_context
def inert_markdown(context: Any, source: str) -> str:
    attachments = context.get("cell", {}).get("attachments", {})
    renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    return clean(MarkdownWithMath(renderer=renderer).render(source))


class InertOutputs(Preprocessor):
    """Leaves of each display only text, Markdown and clean HTML."""

    def preprocess_cell(self, cell: NotebookNode, resources: Resources, _: int) -> tuple[NotebookNode, Resources]:
        for output in [output for output in cell.get("outputs", []) if "data" in output]:
            data = {kind: output.data[kind] for kind in ("text/plain", "text/markdown") if kind in output.data}
            if html := output.data.get("text/html") or picture_in(output.data):
                data["text/html"] = clean(html)
            output.data, output.metadata = from_dict(data), from_dict({})
        return cell, resources


def picture_in(data: dict[str, str]) -> str:
    """In an img element, an SVG picture runs no script."""
    if svg := data.get("image/svg+xml"):
        return f'<img src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
    return next((f'<img src="data:{kind};base64,{data[kind]}">' for kind in data if kind.startswith("image/")), "")
