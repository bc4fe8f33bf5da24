"""emu6809 --dap, driven as an editor would, and as none should."""
import base64
import json
import random
import zipfile

from tests.emulator.conversing import Debugged
from tests.emulator.editor import Editor, framed
from tests.emulator.support import binary
from tests.harness import BIN, Case

NO_SCREEN = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def values(variables):
    return {name: variable["value"] for name, variable in variables.items()}


class Edited(Debugged):
    def connect(self, environment=None):
        editor = Editor(self.folder, environment)
        self.addCleanup(lambda: self.assertEqual(editor.close(), 0))
        editor.ask("initialize", adapterID="emu6809")
        return editor

    def launch(self, *points, environment=None, **arguments):
        editor = self.connect(environment)
        editor.ask("launch", **{"program": "p.elf", "headless": True, **arguments})
        editor.event("initialized")
        self.points = self.set_points(editor, *points)
        return editor

    def set_points(self, editor, *points):
        points = [point if isinstance(point, dict) else {"line": point} for point in points]
        return editor.ask("setBreakpoints", source={"path": str(self.folder / "p.c")},
                          breakpoints=points)["breakpoints"]


class Running(Edited):
    def test_breakpoints_and_steps(self):
        self.prepare("crash.c", "--target=sim")
        editor = self.launch(44, 999, {"line": 27, "condition": "n == 2"})
        self.assertEqual([(point["verified"], point.get("line")) for point in self.points],
                         [(True, 46), (False, None), (True, 27)])
        self.assertEqual(editor.move("configurationDone"), ("breakpoint", "main", 46))
        self.assertEqual(editor.move("next"), ("step", "main", 47))
        self.assertEqual(editor.move("stepIn"), ("step", "fill", 33))
        self.assertEqual(editor.move("continue"), ("breakpoint", "square", 27))
        self.assertEqual(editor.value("i * 10", frameId=2), "20")
        self.assertEqual(editor.move("stepOut"), ("step", "fill", 34))
        before = editor.value("$pc")
        editor.move("next", granularity="instruction")
        self.assertNotEqual(editor.value("$pc"), before)
        editor.move("stepBack", granularity="instruction")
        self.assertEqual(editor.value("$pc"), before)
        self.set_points(editor)
        self.assertEqual(editor.move("stepBack"), ("step", "fill", 34))
        self.assertEqual(editor.move("stepBack"), ("step", "fill", 33))
        self.assertEqual(editor.move("reverseContinue")[:2], ("entry", "__start"))
        editor.ask("continue", threadId=1)
        self.assertEqual(editor.event("exited"), {"exitCode": 16})
        editor.event("terminated")
        self.assertIn("has ended", editor.refusal("stackTrace", threadId=1))

    def test_functions_counts_and_messages(self):
        self.prepare("crash.c", "--target=sim")
        editor = self.launch({"line": 28, "logMessage": "{n} gives {result} {oops}"},
                             stopOnEntry=True)
        points = editor.ask("setFunctionBreakpoints", breakpoints=[
            {"name": "square", "hitCondition": "4"}, {"name": "absent"},
            {"name": "depth", "hitCondition": "% 2"}])["breakpoints"]
        self.assertEqual([point["verified"] for point in points], [True, False, False])
        self.assertEqual(editor.move("configurationDone"), ("entry", "main", 46))
        self.assertEqual(editor.move("continue"), ("function breakpoint", "square", 27))
        self.assertEqual(editor.value("n"), "3")
        editor.move("reverseContinue")
        editor.move("continue")
        self.assertRegex(editor.printed["console"],
                         r'\A0 gives 0 <No symbol "oops".*\n1 gives 1 .*\n2 gives 4 .*\n\Z')

    def test_from_a_corrupted_byte_back_to_its_line(self):
        self.prepare("crash.c")
        editor = self.launch(49)
        editor.move("configurationDone")
        game = editor.opened(editor.scope("Globals"))["game"]
        info = editor.ask("dataBreakpointInfo", variablesReference=game["variablesReference"],
                          name="lives")
        self.assertEqual(info["description"], "game.lives")
        self.assertIsNone(editor.ask("dataBreakpointInfo", name="$x")["dataId"])
        editor.ask("setDataBreakpoints", breakpoints=[{"dataId": info["dataId"]}])
        self.assertEqual(editor.move("reverseContinue"), ("data breakpoint", "fill", 34))
        self.assertEqual(editor.value("i"), "4")
        self.assertRegex(editor.printed["console"], "game.lives changed from 3 .* to 16 .*p.c:34")
        self.assertEqual(editor.move("continue")[0], "data breakpoint")

    def test_a_fault_stops_at_its_line_and_output_comes_first(self):
        self.prepare('#include <debug.h>\nint *aim;\nint main(void)\n{\n'
                     'debug_printf("caf\\xe9 %d\\n", 7);\n*aim = 1;\nreturn 0;\n}')
        editor = self.launch()
        self.assertEqual(editor.move("configurationDone"), ("exception", "main", 6))
        self.assertRegex(editor.printed["stderr"], "^café 7\np.c:6: error: write through a null")
        self.assertIn("null pointer", editor.ask("exceptionInfo", threadId=1)["description"])
        self.assertIn("only back", editor.refusal("next", threadId=1))
        self.assertEqual(editor.move("stepBack"), ("step", "main", 6))
        self.assertEqual(editor.move("stepBack"), ("step", "main", 5))
        self.assertEqual(editor.move("continue"), ("exception", "main", 6))
        self.assertEqual(editor.printed["stderr"].count("café"), 1)
        editor.ask("continue", threadId=1)
        self.assertEqual(editor.event("exited"), {"exitCode": 134})

    def test_a_game_in_its_window_is_paused_and_given_a_point(self):
        self.prepare("volatile long n;\nint main(void)\n{\nfor (;;)\nn++;\n}")
        editor = self.launch(headless=False, environment=NO_SCREEN, args=["--screenshot=a.png"])
        editor.ask("configurationDone")
        self.assertIn("is running", editor.refusal("stackTrace", threadId=1))
        while int(editor.value("n")) <= 0:
            pass
        self.assertEqual(editor.move("pause")[0], "pause")
        editor.ask("continue", threadId=1)
        self.set_points(editor, 5)
        editor.event("stopped")
        count = int(editor.value("n"))
        editor.move("reverseContinue")
        self.assertEqual(int(editor.value("n")), count - 1)
        editor.ask("disconnect")
        self.assertTrue((self.folder / "a.png").exists())

    def test_sim_prints_and_reads_nothing_of_the_protocol(self):
        self.prepare('#include <stdio.h>\nint main(void) { return printf("%d", getchar()); }',
                     "--target=sim")
        editor = self.launch(2, noDebug=True, cwd=str(self.folder))
        editor.ask("configurationDone")
        self.assertEqual(editor.event("exited"), {"exitCode": 2})
        self.assertEqual(editor.printed["stdout"], "-1")

    def test_a_program_without_symbols(self):
        self.write("p.bin", binary("4c 4c 20fc"))
        editor = self.launch(program="p.bin", stopOnEntry=True)
        editor.ask("setInstructionBreakpoints",
                   breakpoints=[{"instructionReference": "0x3000", "offset": 2}])
        self.assertEqual(editor.move("configurationDone"), ("entry", "$3000", 0))
        self.assertEqual(editor.move("continue"), ("instruction breakpoint", "$3002", 0))
        self.assertEqual(editor.move("stepBack"), ("step", "$3001", 0))


class Looking(Edited):
    def test_variables(self):
        self.prepare("crash.c", "--target=sim")
        editor = self.launch(40)
        editor.move("configurationDone")
        frames = editor.ask("stackTrace", threadId=1)["stackFrames"]
        self.assertEqual([frame["name"] for frame in frames], ["depth"] * 3 + ["main", "__start"])
        self.assertEqual(frames[0]["source"]["path"], str((self.folder / "p.c").resolve()))
        self.assertEqual(values(editor.opened(editor.scope("Locals", 4))), {"title": '"shoot"'})
        every = editor.opened(editor.scope("Globals"))
        self.assertEqual(list(every), ["alive", "fleet", "game", "grid", "speed", "total"])
        self.assertEqual(list(editor.opened(every["fleet"], start=1, count=1)), ["[1]"])
        ship = editor.opened(every["fleet"])["[0]"]
        members = editor.opened(ship)
        self.assertEqual([members[name]["value"] for name in ("y", "kind", "tilt")],
                         ["-2", "PLANE", "-3"])
        self.assertEqual(editor.opened(members["next"])["x"]["evaluateName"], "fleet[0].next->x")
        self.assertEqual(editor.opened(members["next"])["next"]["variablesReference"], 0)
        editor.ask("setVariable", variablesReference=ship["variablesReference"], name="tilt",
                   value="2 + 3")
        self.assertEqual(editor.value("fleet->tilt", context="hover"), "5")
        self.assertIn("cannot set", editor.refusal("evaluate", expression="n = 1", context="hover"))
        self.assertEqual(editor.ask("setExpression", expression="grid[1][0]", value="255",
                                    format={"hex": True})["value"], "0xff")
        registers = editor.scope("Registers")
        editor.ask("setVariable", variablesReference=registers["variablesReference"], name="Y",
                   value="0x1234")
        self.assertEqual(editor.opened(registers)["Y"]["value"], "$1234 (4660)")
        editor.move("next")
        self.assertIn("not of this stop", editor.refusal("variables", variablesReference=5))

    def test_what_optimized_code_keeps_out_of_memory(self):
        self.prepare("""volatile int in = 5, out;
            static void show(int value) { out = value; }
            int main(void) {
                struct { int pair[2], unused; } held = {{in, 7}, in};
                show(held.pair[0]);
                return held.pair[0] + held.pair[1];
            }""", "--target=sim", "-O2")
        editor = self.launch(2)
        self.assertEqual(editor.move("configurationDone"), ("breakpoint", "show", 2))
        self.assertEqual(values(editor.opened(editor.scope("Locals"))), {"value": "5"})
        members = editor.opened(editor.opened(editor.scope("Locals", 2))["held"])
        self.assertEqual(values(editor.opened(members["pair"])), {"[0]": "5", "[1]": "7"})
        self.assertEqual(members["unused"]["value"], "<optimized out>")
        self.assertNotIn("memoryReference", members["pair"])
        self.assertIn("be set", editor.refusal("setExpression", expression="value", value="1"))
        self.assertIsNone(editor.ask("dataBreakpointInfo", name="value")["dataId"])
        self.assertEqual(editor.move("stepOut"), ("step", "main", 6))
        self.assertEqual(editor.move("stepBack"), ("breakpoint", "show", 2))

    def test_memory(self):
        self.prepare("crash.c", "--target=sim")
        editor = self.launch(46)
        editor.move("configurationDone")
        grid = editor.ask("evaluate", expression="grid")["memoryReference"]
        editor.ask("writeMemory", memoryReference=grid, offset=2,
                   data=base64.b64encode(b"\xff\xfe").decode())
        read = editor.ask("readMemory", memoryReference=grid, count=200)
        self.assertEqual(base64.b64decode(read["data"], validate=True)[:6], b"\0\1\xff\xfe\0\3")
        self.assertEqual(editor.ask("readMemory", memoryReference="0xFFFE",
                                    count=5)["unreadableBytes"], 3)
        self.assertIn("RAM", editor.refusal("writeMemory", memoryReference="0xFEFF", data="AAA="))

    def test_disassembly_of_an_overlay_that_is_away(self):
        self.prepare("overlaid.c", "--target=coco3", "-DBALLAST=8200")
        editor = self.launch(37)
        self.assertEqual(editor.move("configurationDone")[1], "in_south (overlay south)")
        call = editor.ask("stackTrace", threadId=1)["stackFrames"][1]["instructionPointerReference"]
        code = editor.ask("disassemble", memoryReference=call, instructionOffset=-50,
                          instructionCount=100)["instructions"]
        self.assertEqual((len(code), code[50]["address"], code[50]["line"]), (100, call, 21))
        self.assertRegex(code[50]["instruction"], "jsr .*<in_south.stub>")
        for one, after in zip(code, code[1:]):
            self.assertEqual(int(after["address"], 16) - int(one["address"], 16),
                             len(one["instructionBytes"].split()))
        editor.ask("setInstructionBreakpoints",
                   breakpoints=[{"instructionReference": code[51]["address"]}])
        self.assertEqual(editor.move("continue"),
                         ("instruction breakpoint", "in_north (overlay north)", 21))
        edge = editor.ask("disassemble", memoryReference="0x0", instructionOffset=-1,
                          instructionCount=2)["instructions"]
        self.assertEqual([line["address"] for line in edge], ["-1", "0x0000"])


class BadInput(Edited):
    def test_a_launch_that_fails_says_why_and_can_be_tried_again(self):
        self.prepare("crash.c", "--target=sim")
        editor = self.connect()
        for arguments, cause in (({}, "program"), ({"program": "no.elf"}, "no.elf"),
                                 ({"program": "p.elf", "args": ["--ram=3"]}, "--ram"),
                                 ({"program": "p.elf", "args": ["--odd"]}, "--odd"),
                                 ({"program": "p.elf", "args": ["--help"]}, "--help"),
                                 ({"program": "p.elf", "args": "--pal"}, "a list"),
                                 ({"program": "p.elf", "cwd": "nowhere"}, "nowhere")):
            self.assertIn(cause, editor.refusal("launch", **arguments))
        editor.ask("launch", program="p.elf")
        self.emu("--dap", "p.elf", status=2)

    def test_each_malformed_message_gets_an_error(self):
        editor = self.connect()
        for data, cause in ((framed(b"{"), "not JSON"), (framed(b""), "not JSON"),
                            (framed(b'"\xff"'), "not JSON"), (framed(b"[" * 9000), "not JSON"),
                            (framed(b"[]"), "A request has"),
                            (framed(b'{"seq": 1, "type": "request"}'), "A request has"),
                            (b"Content-Length: -5\r\n\r\n{}", "Content-Length"),
                            (b"Content-Length: 99999999999\r\n\r\n", "at most"),
                            (b"Length: 2\r\n\r\n{}", "Content-Length"),
                            (b"\0noise\n" * 300, "Content-Length")):
            editor.write(data)
            self.assertIn(cause, editor.response()["message"], data[:40])
            self.assertEqual(len(editor.ask("threads")["threads"]), 1)
        self.assertIn("no request", editor.refusal("attach"))

    def test_random_requests(self, seeds=range(3), count=700):
        for seed in seeds:
            self.prepare("crash.c", "--target=sim", "-O2" if seed % 2 else "-O0")
            dice, served = random.Random(seed), set()
            editor = self.launch(49, stopOnEntry=True, args=["--max-cycles=99999"])
            editor.move("configurationDone")
            for _ in range(count):
                command, keys = dice.choice(REQUESTS)
                if editor.send(command, random_arguments(dice, keys, self.folder))["success"]:
                    served.add(command)
                    while command in MOVES and not editor.has_come("stopped", "terminated"):
                        editor.read()
                editor.events.clear()
            self.assertGreater(len(served), 12, seed)


MOVES = "stepIn", "stepBack", "reverseContinue"
POINT = "line name dataId instructionReference offset condition hitCondition logMessage"
REQUESTS = [line.strip().partition(" ")[::2] for line in """\
    setFunctionBreakpoints breakpoints
    setInstructionBreakpoints breakpoints
    setDataBreakpoints breakpoints
    setBreakpoints source breakpoints
    dataBreakpointInfo variablesReference name frameId
    stepIn granularity
    stepBack granularity
    reverseContinue
    pause
    exceptionInfo
    stackTrace startFrame levels
    scopes frameId
    variables variablesReference start count filter format
    setVariable variablesReference name value
    evaluate expression frameId context
    setExpression expression value frameId
    readMemory memoryReference offset count
    writeMemory memoryReference offset data
    disassemble memoryReference offset instructionOffset instructionCount""".splitlines()]
NUMBERS = ("line offset frameId variablesReference start count startFrame levels instructionOffset "
           "instructionCount")


def random_value(dice, key, folder):
    """Mostly of the right type."""
    if dice.random() < 0.04:
        return dice.choice([None, 1.5, [], {}, [[]], "", 7, True, "é\n"])
    if key == "breakpoints":
        return [random_arguments(dice, POINT, folder) for _ in range(dice.randrange(3))]
    if key == "source":
        return {"path": str(folder / dice.choice(["p.c", "q.c"]))}
    if key in NUMBERS.split():
        return dice.choice([0, 1, 1, 1, 2, 2, 3, 5, 34, -1, -70000, 65535, 2**63 - 1, -2**63])
    if key.endswith("Reference"):
        return dice.choice(["0x8000", "0", "0xFFFF", "0x10000", "-1", "f" * 20])
    return dice.choice(["fleet", "*fleet[0].next", "title", "total", "square", "[1]", "[", "X", "n",
                        "1:game.lives", "9:", "2", "instruction", "{total}", "AAAA", "(((", "1/0"])


def random_arguments(dice, keys, folder):
    return {key: random_value(dice, key, folder) for key in keys.split() if dice.random() < 0.9}


class Extension(Case):
    def test_it_registers_the_debugger(self):
        with zipfile.ZipFile(BIN.parent / "share/cc6809/vscode/emu6809-debug.vsix") as archive:
            manifest = json.loads(archive.read("extension/package.json"))
            self.assertIn(b'"--dap"', archive.read(f"extension/{manifest['main'][2:]}"))
        self.assertIn(manifest["version"], self.emu("--version").stdout)
        self.assertEqual(manifest["contributes"]["debuggers"][0]["type"], "emu6809")
