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


def processor_seconds(browser: Browser) -> dict[str, float]:
    seconds = {"page": 0.0, "rest": 0.0}
    for process in browser.call("SystemInfo.getProcessInfo")["processInfo"]:
        seconds["page" if process["type"] == "renderer" else "rest"] += process["cpuTime"]
    return seconds


def measure(browser: Browser, tab: Tab, page: Path) -> None:
    tab.open(page, COUNTER)
    time.sleep(WARM_UP / 2)
    tab.key(True, " ", "Space", windowsVirtualKeyCode=32)
    time.sleep(WARM_UP / 2)
    before, began = processor_seconds(browser), time.monotonic()
    tab.evaluate("fields = gaps = 0")
    time.sleep(SECONDS)
    fields, gaps = tab.evaluate("[fields, gaps]")
    span = time.monotonic() - began
    after = processor_seconds(browser)
    own, rest = ((after[part] - before[part]) / span for part in ("page", "rest"))
    print(f"{page.name:12} {page.stat().st_size:7,} bytes  {fields / span:.1f} fields a second  "
          f"{gaps} gaps in the sound  the page {own:.1%}, the rest of Chromium {rest:.1%}")


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        browser = Browser(Path(scratch, "profile"))
        try:
            tab = Tab(browser)
            tab.resize(1280, 900)
            for name, target in ("shoot", "coco"), ("shoot3", "coco3"):
                page = Path(scratch, f"{name}.html")
                run("cc6809", f"--target={target}", ROOT / "examples" / f"{name}.c", "-o", page)
                measure(browser, tab, page)
        finally:
            browser.close()


if __name__ == "__main__":
    main()
