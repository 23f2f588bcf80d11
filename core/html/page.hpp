#pragma once

namespace seamscope {

/// Takes the title and the body. It may load nothing from elsewhere.
inline constexpr char reportPage[] = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
:root { color-scheme: light dark; --window: #eef0f5; --surface: #fff; --field: #f3f5f9; --line: #dde1ea;
  --text: #1b2030; --muted: #566078; --accent: #a85500; --defect: #bf2433; --defect-fill: #fbdcdf;
  --match: #0b7a45; --match-fill: #d7f3e4; --rounding: #1d5fb8; --rounding-fill: #dce9fb }
@media (prefers-color-scheme: dark) { :root { --window: #0f1117; --surface: #171a22; --field: #0f1117;
  --line: #262b38; --text: #e6e9f0; --muted: #9aa3b7; --accent: #ffc477; --defect: #ff8c8c; --defect-fill: #3a1a21;
  --match: #5fe3a1; --match-fill: #153627; --rounding: #8dc2ff; --rounding-fill: #1a304c } }
* { box-sizing: border-box }
body { max-width: 1160px; margin: auto; padding: 28px 20px; background: var(--window); color: var(--text);
  font: 15px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0; font-size: 26px; line-height: 1.3 }
h2 { margin: 0 0 12px; font-size: 12px; letter-spacing: .08em; text-transform: uppercase; color: var(--muted) }
h3 { margin: 16px 0 8px; font-size: 16px }
p { margin: 8px 0 }
a { color: var(--accent) }
header { margin-bottom: 20px }
section { position: relative; margin: 14px 0; padding: 18px 20px; border: 1px solid var(--line);
  border-radius: 12px; background: var(--surface) }
.muted, figcaption, dt, th, h3 small { color: var(--muted); font-weight: 400 }
.caption { font-size: 19px; white-space: pre-wrap }
.badge { display: inline-block; margin-right: 8px; padding: 2px 14px; border-radius: 8px; font-weight: 700 }
.defect { color: var(--defect); background: var(--defect-fill) }
.match { color: var(--match); background: var(--match-fill) }
.rounding { color: var(--rounding); background: var(--rounding-fill) }
.cause { color: var(--defect) }
article + article { margin-top: 18px; border-top: 1px solid var(--line) }
pre, .source { font: 13px/1.6 "JetBrains Mono", ui-monospace, monospace; font-variant-ligatures: none;
  margin: 10px 0; padding: 10px 14px; border-radius: 8px; background: var(--field); white-space: pre-wrap }
#command { user-select: all }
.source { padding: 10px 0 }
.source > * { display: block; padding: 0 14px 0 5em }
.source > b { padding-left: 14px; color: var(--muted) }
.source span::before { content: attr(data-line); display: inline-block; width: 5em; margin-left: -5em;
  padding-right: 1.2em; box-sizing: border-box; text-align: right; color: var(--muted) }
.source .culprit, .source em { background: var(--defect-fill) }
.source em { font-family: Inter, system-ui, sans-serif; font-style: normal; color: var(--defect) }
figure { min-width: 0; margin: 0 }
figure img { display: block; width: 100%; height: auto; max-height: 500vw; border-radius: 4px }
figcaption { margin-top: 6px; font-size: 13px }
figcaption b { color: var(--text) }
.pictures, .detail, .tiles { display: grid; gap: 16px }
.pictures { grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)) }
.pictures figure { width: 100%; max-width: max(280px, calc(760px * var(--aspect))); justify-self: center }
#large, #large + label { position: absolute; top: 16px; right: 20px; font-size: 13px; color: var(--muted) }
#large + label { right: 44px }
#large:checked ~ .pictures { grid-template-columns: 1fr }
#large:checked ~ .pictures figure { max-width: none }
.detail { grid-template-columns: repeat(3, 1fr) }
.tiles { grid-template-columns: repeat(auto-fill, 256px); justify-content: space-between; margin-top: 16px }
.detail img, .tiles img, .enlarged img { image-rendering: pixelated }
.wipe { position: relative; --at: 50% }
.wipe img + img { position: absolute; top: 0; clip-path: inset(0 calc(100% - var(--at)) 0 0) }
.wipe input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: ew-resize }
.wipe::after { content: ""; position: absolute; inset: 0 auto 0 calc(var(--at) - 1px); width: 2px;
  background: #fff; box-shadow: 0 0 0 1px #0008; pointer-events: none }
.wipe:has(:focus-visible) { outline: 2px solid var(--accent) }
.sides { display: flex; justify-content: space-between }
.key { display: flex; flex-wrap: wrap; gap: 2px 12px }
.key i { display: inline-block; width: 10px; height: 10px; margin-right: 4px; outline: 1px solid var(--line) }
.key .ramp { display: inline-block; width: 90px; height: 9px }
.footprints { display: grid; gap: 16px; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); margin-top: 14px }
.footprints figure { max-width: calc(280px * var(--aspect)) }
.footprints div { position: relative; background: var(--field) }
.footprints img { position: absolute; border-radius: 0; image-rendering: pixelated }
.footprints svg { position: relative; display: block; width: 100% }
.footprints rect { fill: none; stroke-width: 2px; vector-effect: non-scaling-stroke }
.steps ul { margin: 2px 0; padding-left: 20px; list-style: none; font: 13px/1.6 "JetBrains Mono", ui-monospace, monospace }
.steps summary { cursor: pointer; color: var(--accent) }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
.lines td:last-child, .lines th:last-child { width: 100%; text-align: left }
.lines td:last-child { font-family: ui-monospace, monospace; font-size: 13px }
th, td { padding: 5px 10px; border-bottom: 1px solid var(--line); text-align: right }
tr > :nth-child(-n+2) { text-align: left }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 24px; margin: 0 }
dd { margin: 0 }
</style>
{}
<script>
const wipe = document.querySelector(".wipe input");
if (wipe) (wipe.oninput = () => wipe.parentElement.style.setProperty("--at", wipe.value + "%"))();
</script>
</html>
)";

}  // namespace seamscope
