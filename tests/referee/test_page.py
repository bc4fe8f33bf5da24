"""Pages in a real Chromium, opened as files, against emu6809."""
import base64
import json
import tempfile
from pathlib import Path

from tests.browser import Browser, Tab
from tests.harness import ROOT, Case
from tests.room.programs import part, program

WEB = ROOT / "tests" / "web"
RATES = {"coco": 1789773 / 114 / 262, "coco3": 1789773 / 114 / 263, "dragon": 1777250 / 114 / 312}

# From a field on: a line of emu6809's script, and the keys that mean the same in a browser.
PLAY = [(70, "LEFT right,0,32", [("ArrowLeft",)]),
        (80, "UP A right,32,0", [("ArrowUp",), ("a", "KeyA")]),
        (85, "right,32,32,fire", [("Control", "ControlLeft")]),
        (90, "SPACE ENTER", [(" ", "Space"), ("Enter",)]),
        (95, "SHIFT 2", [("Shift", "ShiftLeft"), ('"', "Quote")]),
        (100, ";", [(";", "Semicolon")]),
        (105, "", [])]

REFUSING = "Storage.prototype.setItem = () => { throw new DOMException('', '%s'); };"


class Pages(Case):
    @classmethod
    def setUpClass(cls):
        profile = tempfile.TemporaryDirectory(prefix="cc6809-test-", ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        browser = Browser(Path(profile.name))
        cls.addClassCleanup(browser.close)
        cls.tab = Tab(browser)

    def tearDown(self):
        self.assertEqual(self.tab.events("Runtime.exceptionThrown"), [])
        self.assertEqual([event for event in self.tab.events("Log.entryAdded")
                          if event["entry"]["level"] == "error"], [])
        asked = [event["request"]["url"] for event in self.tab.events("Network.requestWillBeSent")]
        self.assertEqual([url for url in asked[1:] if not url.startswith("data:")], [])

    def build(self, *arguments, target="coco"):
        self.target = target
        for output in "game.elf", "game.html":
            self.cc(f"--target={target}", *arguments, "-o", output)

    def open(self, name="game.html", prelude=""):
        self.tab.open(self.folder / name, (WEB / "driver.js").read_text() + prelude)
        self.tab.evaluate("started")

    def run_fields(self, count):
        self.tab.evaluate(f"runFrames({count}, {RATES[self.target]})")

    def text(self, name):
        return self.tab.evaluate(f"document.getElementById('{name}').textContent")

    def wait_until(self, condition):
        self.tab.evaluate(f"(async () => {{ while (!({condition}))"
                          " await new Promise(go => setTimeout(go)); })()")

    def start_again(self):
        self.tab.key(True, "Enter")
        self.wait_until("!document.getElementById('state').textContent")

    def differing_pixels(self, fields, script="0\n"):
        artifacts = "standard" if self.target == "coco" else "off"
        self.emu("--headless", "--frames", fields, "--input", self.write("play.txt", script),
                 "--artifacts", artifacts, "--screenshot", "end.png", "game.elf")
        picture = base64.b64encode((self.folder / "end.png").read_bytes()).decode()
        return self.tab.evaluate(f"differingPixels('{picture}')")

    def check_play(self, fields):
        self.open()
        now, held = 0, []
        for field, _, keys in PLAY:
            self.run_fields(field - now)
            for key in held:
                self.tab.key(False, *key)
            for key in keys:
                self.tab.key(True, *key)
            now, held = field, keys
        self.run_fields(fields - now)
        script = "".join(f"{field} {line}\n" for field, line, _ in PLAY)
        self.assertEqual(self.differing_pixels(fields, script), 0)
        self.assertGreater(self.differing_pixels(fields), 0)

    def test_a_game_takes_keys_and_shows_the_same_pixels(self):
        self.build(ROOT / "examples/shoot.c")
        self.assertLess((self.folder / "game.html").stat().st_size, 300_000)
        self.check_play(150)

    def test_every_key_counts_in_its_own_field_on_every_machine(self):
        for target, *flags in ("coco", "--ram=16"), ("coco3", "-mcpu=6309"), ("dragon",):
            self.build(WEB / "watch.c", *flags, target=target)
            self.check_play(110)

    def test_programs_in_upper_ram_and_in_overlays(self):
        parts = [part("one", 18000, 100), part("two", 18000, 100)]
        for target, flag, in_overlays in (("dragon", "--ram=64", False), ("coco", "--ram=32", True),
                                          ("coco3", "--ram=128", False)):
            self.build(self.write("big.c", program(parts, in_overlays)[0]), flag, target=target)
            self.open()
            self.run_fields(1500)
            self.assertIn("has ended", self.text("state"))
            self.assertEqual(self.differing_pixels(1500), 0)

    def test_the_speed_is_the_same_on_any_display_and_none_while_hidden(self):
        self.build(WEB / "watch.c")
        for rate in 30, 60, 144:
            self.open()
            self.tab.evaluate(f"runFrames({rate}, {rate})")
            self.assertEqual(self.differing_pixels(60), 0, rate)
        self.tab.evaluate("Object.defineProperty(document, 'hidden', {value: true});"
                          "document.dispatchEvent(new Event('visibilitychange'))")
        self.run_fields(9)
        self.assertIn("Paused", self.text("state"))
        self.assertEqual(self.differing_pixels(60), 0)

    def test_fingers_and_a_pad(self):
        self.build(WEB / "watch.c")
        self.tab.resize(390, 844, is_phone=True)
        self.addCleanup(self.tab.resize, 800, 600)
        self.open(prelude="let pads = []; navigator.getGamepads = () => pads;")
        self.run_fields(30)
        x, y = self.tab.evaluate("middleOf('#stick')")
        self.tab.touch((x - 50, y), self.tab.evaluate("middleOf('#fire')"))
        self.run_fields(5)
        self.tab.touch()
        pad = {"axes": [1, 0], "buttons": [{"pressed": bit in (0, 13)} for bit in range(17)]}
        self.tab.evaluate(f"pads = [null, {json.dumps(pad)}]")
        self.run_fields(5)
        script = "30 LEFT right,0,32,fire\n35 right,63,63,fire\n"
        self.assertEqual(self.differing_pixels(40, script), 0)

    def test_a_slow_wave_has_no_click_where_two_fields_meet(self):
        ramp = ("int main(void) { *(char *)0xFF23 = 0x3F;"
                "for (;;) for (unsigned i = 0; i < 2000; i++)"
                "*(volatile char *)0xFF20 = (i < 1000 ? i : 2000 - i) / 4 & 0xFC; }")
        self.build(self.write("ramp.c", ramp))
        self.open(prelude="const listen = makeSound();")
        self.tab.key(True, "a", "KeyA")
        self.tab.evaluate("runFrames(200, 100)")
        samples = self.tab.evaluate("listen()")[20000:]
        steps = [abs(after - before) for before, after in zip(samples, samples[1:])]
        self.assertGreater(max(samples), 0.04)
        self.assertLess(max(steps), 0.012)

    def said(self, name="game.html", prelude=""):
        self.open(name, prelude)
        self.run_fields(600)
        return self.last_line()

    def last_line(self):
        return self.tab.events("Runtime.consoleAPICalled")[-1]["args"][0]["value"]

    def test_saves_outlast_a_new_build_and_its_old_files_do_not(self):
        self.target = "coco"
        self.cc(WEB / "count.c", "-o", "game.html")
        self.assertEqual([self.said(), self.said()], ["run 1 level 0", "run 2 level 0"])
        self.cc(WEB / "count.c", "--file", self.write("level.txt", "A"), "-o", "game.html")
        self.assertEqual(self.said(), "run 3 level A")
        self.cc(WEB / "count.c", "--file", self.write("level.txt", "B"), "-o", "game.html")
        self.assertEqual(self.said(), "run 4 level B")
        self.write("other/game.html", (self.folder / "game.html").read_bytes())
        self.assertEqual(self.said("other/game.html"), "run 1 level B")
        self.assertEqual(self.text("warning"), "")
        self.tab.evaluate("window.confirm = () => true; document.getElementById('forget').click()")
        self.assertEqual([self.said("other/game.html"), self.said()],
                         ["run 1 level B", "run 5 level B"])

    def test_a_tab_with_an_old_disk_never_undoes_the_saves_of_another(self):
        self.build(WEB / "count.c")
        self.open()
        first, self.tab = self.tab, Tab(self.tab.browser)
        self.assertEqual([self.said(), self.said()], ["run 1 level 0", "run 2 level 0"])
        self.tab.call("Page.close")
        self.tab = first
        self.tab.call("Page.bringToFront")
        self.wait_until("document.getElementById('state').textContent.includes('another tab')")
        self.run_fields(600)
        self.start_again()
        self.run_fields(600)
        self.assertEqual(self.last_line(), "run 3 level 0")

    def test_storage_that_fails_is_told_of_and_stops_nothing(self):
        self.build(WEB / "count.c", target="dragon")
        for error, word in ("QuotaExceededError", "full"), ("SecurityError", "closed"):
            self.assertEqual(self.said(prelude=REFUSING % error), "run 1 level 0")
            self.assertIn(word, self.text("warning"))
        self.start_again()
        self.run_fields(600)
        self.assertEqual(self.last_line(), "run 2 level 0")

    def test_the_authors_words_stay_text(self):
        words = "</title><script>throw 1</script> \"&amp;' @CORE@ é <!--"
        self.cc(WEB / "watch.c", f"--title={words}", f"--controls={words}", "-o", "game.html")
        self.open()
        self.tab.key(True, "F1")
        self.assertEqual([self.tab.evaluate("document.title"), self.text("heading"),
                          self.text("controls")], [words] * 3)
        self.assertTrue(self.tab.evaluate("document.getElementById('help').open"))
        self.assertIn("BREAK", self.text("meanings"))
