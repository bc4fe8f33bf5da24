"""A headless Chromium, driven through its DevTools protocol on a pair of pipes."""
import base64
import fcntl
import json
import os
import select
import shutil
import signal
from pathlib import Path
from typing import Any

FLAGS = ("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-extensions", "--mute-audio", "--no-startup-window",
         # Each of these starts a process that no test needs.
         "--disable-features=BackForwardCache,RenderDocument,SpareRendererForSitePerProcess,"
         "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI")
COMMANDS, REPLIES = 3, 4  # Chromium's numbers for the pipes
PATIENCE = 120  # seconds

Message = dict[str, Any]


def high_pipe() -> tuple[int, int]:
    """Its ends are clear of the numbers that Chromium is to have them under."""
    ends = os.pipe()
    reading, writing = (fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, REPLIES + 1) for end in ends)
    for end in ends:
        os.close(end)
    return reading, writing


class Browser:
    def __init__(self, profile: Path) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        assert program, "chromium is not installed"
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        its_input, self.commands = high_pipe()
        self.replies, its_output = high_pipe()
        self.process = os.posix_spawn(
            program, [program, *FLAGS, *as_root, f"--user-data-dir={profile}"], os.environ,
            setpgroup=0,
            file_actions=[(os.POSIX_SPAWN_DUP2, its_input, COMMANDS),
                          (os.POSIX_SPAWN_DUP2, its_output, REPLIES),
                          (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)])
        os.close(its_input)
        os.close(its_output)
        self.received = b""
        self.count = 0
        self.events: list[Message] = []

    def close(self) -> None:
        os.killpg(self.process, signal.SIGKILL)
        os.waitpid(self.process, 0)
        os.close(self.commands)
        os.close(self.replies)

    def receive(self) -> Message:
        while b"\0" not in self.received:
            assert select.select([self.replies], [], [], PATIENCE)[0], "Chromium does not answer"
            more = os.read(self.replies, 1 << 20)
            assert more, "Chromium has ended"
            self.received += more
        text, _, self.received = self.received.partition(b"\0")
        message: Message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, session: str | None = None, **parameters: Any) -> Message:
        self.count += 1
        command = {"id": self.count, "method": method, "params": parameters}
        if session:
            command["sessionId"] = session
        os.write(self.commands, json.dumps(command).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.count:
            pass
        assert "error" not in reply, f"{method}: {reply['error']}"
        result: Message = reply["result"]
        return result


class Tab:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=target,
                                    flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method: str, **parameters: Any) -> Message:
        return self.browser.call(method, self.session, **parameters)

    def events(self, method: str) -> list[Message]:
        """Those since the page was opened."""
        return [event["params"] for event in self.browser.events if event["method"] == method]

    def open(self, page: Path, prelude: str = "") -> None:
        """The prelude is a script that runs before the page's own."""
        added = self.call("Page.addScriptToEvaluateOnNewDocument", source=prelude)
        self.browser.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.events("Page.loadEventFired"):
            self.browser.receive()
        self.call("Page.removeScriptToEvaluateOnNewDocument", **added)

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True,
                          returnByValue=True)
        assert "exceptionDetails" not in reply, reply["exceptionDetails"]
        return reply["result"].get("value")

    def resize(self, width: int, height: int, density: float = 1, is_phone: bool = False) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=density, mobile=is_phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=5)

    def key(self, is_down: bool, key: str, code: str = "", **more: Any) -> None:
        self.call("Input.dispatchKeyEvent", type="rawKeyDown" if is_down else "keyUp", key=key,
                  code=code or key, **more)

    def touch(self, *places: tuple[float, float]) -> None:
        """Puts a finger on each place, or with none lifts them all."""
        self.call("Input.dispatchTouchEvent", type="touchStart" if places else "touchEnd",
                  touchPoints=[{"x": x, "y": y, "id": index}
                               for index, (x, y) in enumerate(places)])

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
