"""A client of `emu6809 --dap`, as small as a test needs."""
import json
import os
import subprocess
from pathlib import Path
from typing import Any

from tests.harness import BIN

Message = dict[str, Any]


def framed(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Editor:
    def __init__(self, folder: Path, environment: dict[str, str] | None = None) -> None:
        self.process = subprocess.Popen([BIN / "emu6809", "--dap"], cwd=folder,
                                        env={**os.environ, **(environment or {})},
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.sent = 0
        self.events: list[Message] = []
        self.printed = {"stdout": "", "stderr": "", "console": ""}

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def read(self) -> Message:
        """Nothing but messages may come."""
        assert self.process.stdout
        header = self.process.stdout.readline()
        assert header.startswith(b"Content-Length: "), (header, self.process.poll())
        assert self.process.stdout.readline() == b"\r\n"
        message: Message = json.loads(self.process.stdout.read(int(header.split()[1])))
        if message.get("event") == "output":
            self.printed[message["body"]["category"]] += message["body"]["output"]
        elif message["type"] == "event":
            self.events.append(message)
        return message

    def response(self) -> Message:
        while (message := self.read())["type"] != "response":
            pass
        return message

    def send(self, command: str, arguments: object) -> Message:
        self.sent += 1
        self.write(framed(json.dumps({"seq": self.sent, "type": "request", "command": command,
                                      "arguments": arguments}).encode()))
        response = self.response()
        assert (response["request_seq"], response["command"]) == (self.sent, command), response
        return response

    def ask(self, command: str, **arguments: object) -> Any:
        response = self.send(command, arguments)
        assert response["success"], response
        return response["body"]

    def refusal(self, command: str, **arguments: object) -> Any:
        response = self.send(command, arguments)
        assert not response["success"], response
        return response["message"]

    def has_come(self, *names: str) -> bool:
        return any(event["event"] in names for event in self.events)

    def event(self, name: str) -> Any:
        """The body of the next event of a name. Those before it are dropped."""
        while True:
            while not self.events:
                self.read()
            event = self.events.pop(0)
            if event["event"] == name:
                return event["body"]
            assert event["event"] not in ("stopped", "terminated"), event

    def move(self, command: str, **arguments: object) -> tuple[str, str, int]:
        """Returns why it has stopped, and the function and the line."""
        self.ask(command, threadId=1, **arguments)
        reason = self.event("stopped")["reason"]
        frame = self.ask("stackTrace", threadId=1, levels=1)["stackFrames"][0]
        return reason, frame["name"], frame["line"]

    def value(self, expression: str, **arguments: object) -> Any:
        return self.ask("evaluate", expression=expression, **arguments)["result"]

    def opened(self, holder: Message, **arguments: object) -> dict[str, Message]:
        body = self.ask("variables", variablesReference=holder["variablesReference"], **arguments)
        return {variable["name"]: variable for variable in body["variables"]}

    def scope(self, name: str, frame: int = 1) -> Any:
        return next(scope for scope in self.ask("scopes", frameId=frame)["scopes"]
                    if scope["name"] == name)

    def close(self) -> int:
        """Goes away without a word, and returns the status."""
        self.process.communicate(timeout=600)
        return self.process.returncode
