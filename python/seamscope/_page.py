"""The program's HTML report. All that depends on its markup is here; the program has escaped every text in it."""

import html
import re
from dataclasses import dataclass

from ._workspace import Workspace

_SOURCE = r'src="(data:image/png;base64,[^"]*)"'
_SHOWN_WIDTH = 280  # about a third of a notebook's column


@dataclass(frozen=True)
class Picture:
    url: str
    caption: str
    """As HTML."""
    is_enlarged: bool


@dataclass(frozen=True, repr=False)
class Page:
    html: str

    def headline(self) -> str:
        """The verdict and its figures, in the words of the window and the command."""
        match = re.search(r'<span class="badge \w+">(.*?)</span>.*?<p class="muted">(.*?)</p>', self.html, re.DOTALL)
        return html.unescape(f"{match[1]}: {match[2]}").strip() if match else ""

    def pictures(self) -> list[Picture]:
        """The comparison if there is one, and else what a program's events wrote."""
        key = re.search(r'<figcaption class="key">(<b>Heatmap</b>.*?)</figcaption>', self.html)
        if not key:
            tiles = re.findall(f'<figure><img alt="[^"]*" {_SOURCE}><figcaption>(.*?)</figcaption>', self.html)
            return [Picture(url, caption + (" · cyan is unwritten" if index == len(tiles) else ""), False)
                    for index, (url, caption) in enumerate(tiles, 1)]
        region = re.search("<h3>(Close up: .*?)</h3>", self.html)
        whole: list[Picture] = []
        close: list[Picture] = []
        for name in ("Result", "Reference", "Heatmap"):
            (width, url), *others = re.findall(f'<img alt="{name}" width="(\\d+)"[^>]* {_SOURCE}', self.html)
            whole.append(Picture(url, key[1] if name == "Heatmap" else f"<b>{name}</b>", int(width) < _SHOWN_WIDTH))
            # A seam of one pixel fades when the picture is shrunk.
            if region and others and int(width) > 2 * _SHOWN_WIDTH:
                close.append(Picture(others[0][1], "" if close else region[1], True))
        return whole + close


def page_of(text: str, workspace: Workspace) -> Page:
    if workspace.has_inputs:  # the command would name files that are gone
        text = re.sub(r"<section><h2>To reproduce it</h2>.*?</section>", "", text, flags=re.DOTALL)
    return Page(workspace.hide(text, html.escape))
