"""Draws a result in a notebook. It takes its colours from the page, so it suits light and dark themes."""

from collections.abc import Sequence
from html import escape
from os.path import basename

from ._page import Picture
from ._records import Finding

_STYLE = """<style>
.seamscope { max-width: 1100px; font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
.seamscope p { margin: 6px 0 }
.seamscope .badge { margin-right: 8px; padding: 2px 10px; border-radius: 6px; color: #fff; font-weight: 700 }
.seamscope .finding { margin: 10px 0; padding-left: 12px; border-left: 3px solid #d8414f }
.seamscope pre { margin: 6px 0; padding: 6px 10px; border-radius: 6px; background: #8882; font-size: 12.5px;
  white-space: pre-wrap }
.seamscope .muted, .seamscope small { opacity: .7 }
.seamscope .pictures { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 10px; margin: 10px 0 }
.seamscope figure { margin: 0 }
.seamscope figure > img { display: block; width: 100%; max-height: 280px; object-fit: contain; object-position: left }
.seamscope .enlarged > img { image-rendering: pixelated }
.seamscope figcaption { font-size: 12px }
.seamscope figcaption span { display: inline-block; margin-left: 8px }
.seamscope figcaption i { display: inline-block; width: 9px; height: 9px; margin-right: 3px; outline: 1px solid #8888 }
.seamscope figcaption img { display: inline-block; width: 60px; height: 9px; margin: 0 }
</style>"""
_COLOURS = {"match": "#0b7a45", "rounding": "#1d5fb8", "defect": "#bf2433"}


def _finding(finding: Finding) -> str:
    where = finding.evidence + ("" if finding.event is None else f", in event {finding.event}")
    parts = [f"<p><b>{escape(finding.cause)}</b> <small>{escape(where)}</small><br>{escape(finding.message)}</p>"]
    places = [f'<span class="muted">{escape(f"{basename(each.file)}:{each.line}: {each.message}")}</span>'
              + (f"\n    {escape(each.code)}" if each.code else "") for each in finding.places]
    parts += ["<pre>" + "\n".join(places) + "</pre>"] if places else []
    parts += [f"<p><b>Fix:</b> {escape(finding.fix)}</p>"] if finding.fix else []
    parts += [f"<p><b>Also:</b> {escape(each)}</p>" for each in finding.consequences]
    return f'<div class="finding">{"".join(parts)}</div>'


def draw(verdict: str, headline: str, findings: Sequence[Finding], pictures: Sequence[Picture],
         details: Sequence[str]) -> str:
    title, _, figures = headline.partition(": ")
    tiles = "".join(f'<figure class="{"enlarged" if each.is_enlarged else ""}"><img alt="" src="{each.url}">'
                    f"<figcaption>{each.caption}</figcaption></figure>" for each in pictures)
    rest = '<pre class="muted">' + escape("\n".join(details)) + "</pre>" if details else ""
    # The last two classes keep MathJax from reading a $ in the user's text.
    return (f'{_STYLE}<div class="seamscope tex2jax_ignore mathjax_ignore">'
            f'<p><span class="badge" style="background: {_COLOURS[verdict]}">{escape(title)}</span>'
            f'{escape(figures)}</p>{"".join(map(_finding, findings))}<div class="pictures">{tiles}</div>{rest}</div>')
