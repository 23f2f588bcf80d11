"""The program's HTML report. All that depends on its markup is here; the program has escaped every text in it."""

import html
import re
from dataclasses import dataclass

from ._workspace import Workspace

_PICTURE = r'src="(data:image/png;base64,[^"]*)"'


@dataclass(frozen=True, repr=False)
class Page:
    html: str

    def headline(self) -> str:
        """The verdict and its figures, in the words of the window and the command."""
        match = re.search(r'<span class="badge \w+">(.*?)</span>.*?<p class="muted">(.*?)</p>', self.html, re.DOTALL)
        return html.unescape(f"{match[1]}: {match[2]}").strip() if match else ""

    def pictures(self) -> list[tuple[str, str]]:
        """Each one's data URL and its caption as HTML: the comparison if there is one, and else a program's buffers."""
        found = {name: re.search(f'<img alt="{name}"[^>]* {_PICTURE}', self.html)
                 for name in ("Result", "Reference", "Heatmap")}
        if key := re.search(r'<figcaption class="key">(<b>Heatmap</b>.*?)</figcaption>', self.html):
            return [(match[1], key[1] if name == "Heatmap" else f"<b>{name}</b>")
                    for name, match in found.items() if match]
        return re.findall(f'<figure><img alt="[^"]*" {_PICTURE}><figcaption>(.*?)</figcaption>', self.html)


def page_of(text: str, workspace: Workspace) -> Page:
    if workspace.has_inputs:  # the command would name files that are gone
        text = re.sub(r"<section><h2>To reproduce it</h2>.*?</section>", "", text, flags=re.DOTALL)
    return Page(workspace.hide(text, html.escape))
