#!/usr/bin/env python3
"""Prints the size of two pages, and the share of a core that Chromium takes to play each."""
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser import Browser, Tab  # noqa: E402
from tests.harness import ROOT, run  # noqa: E402

WARM_UP, SECONDS = 4, 12

# Each field starts one buffer of sound.
COUNTER = """
let fields = 0, gaps = 0, end = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (when) {
    fields++;
    gaps += Math.abs(when - end) > 1e-6;
    end = when + this.buffer.duration;
    start.call(this, when);
};"""

# What any moving picture costs: this changes one pixel in each frame, and has no sound.
BARE = """<canvas id=c width=320 height=240 style="width:960px; image-rendering:pixelated"></canvas>
<script>
const context = c.getContext("2d", {alpha: false}), picture = new ImageData(320, 240);
(function frame(time) {
    picture.data[0] = time % 256;
    context.putImageData(picture, 0, 0);
    requestAnimationFrame(frame);
})(0);
</script>"""


def processor_seconds(browser: Browser, tab: Tab) -> dict[str, float]:
    """The script is a part of the page's process."""
    metrics = {row["name"]: row["value"] for row in tab.call("Performance.getMetrics")["metrics"]}
    seconds = {"script": metrics["ScriptDuration"], "page": 0.0, "rest": 0.0}
    for process in browser.call("SystemInfo.getProcessInfo")["processInfo"]:
        seconds["page" if process["type"] == "renderer" else "rest"] += process["cpuTime"]
    return seconds


def measure(browser: Browser, tab: Tab, page: Path) -> None:
    tab.open(page, COUNTER)
    time.sleep(WARM_UP / 2)
    tab.key(True, " ", "Space", windowsVirtualKeyCode=32)
    time.sleep(WARM_UP / 2)
    before, began = processor_seconds(browser, tab), time.monotonic()
    tab.evaluate("fields = gaps = 0")
    time.sleep(SECONDS)
    fields, gaps = tab.evaluate("[fields, gaps]")
    span = time.monotonic() - began
    after = processor_seconds(browser, tab)
    shares = ", ".join(f"{part} {(after[part] - before[part]) / span:.1%}" for part in after)
    print(f"{page.name:12} {page.stat().st_size:7,} bytes  {fields / span:.1f} fields a second  "
          f"{gaps} gaps in the sound  {shares}")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        browser = Browser(Path(scratch, "profile"))
        try:
            tab = Tab(browser)
            tab.resize(1280, 900)
            tab.call("Performance.enable", timeDomain="threadTicks")
            Path(scratch, "bare.html").write_text(BARE)
            measure(browser, tab, Path(scratch, "bare.html"))
            for name, target in ("shoot", "coco"), ("shoot3", "coco3"):
                page = Path(scratch, f"{name}.html")
                run("cc6809", f"--target={target}", ROOT / "examples" / f"{name}.c", "-o", page)
                measure(browser, tab, page)
        finally:
            browser.close()


if __name__ == "__main__":
    main()
