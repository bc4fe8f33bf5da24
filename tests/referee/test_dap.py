"""emu6809 --dap against the client that Microsoft gives the authors of debug adapters."""
from tests.harness import BIN, ROOT, Case

SOURCE = ROOT / "tests/emulator/fixtures/waves.c"


class OutsideClient(Case):
    def test_a_whole_session_on_optimized_code(self):
        for target in "coco", "coco3":
            self.cc("-g", "-O2", f"--target={target}", SOURCE, "-o", "waves.elf")
            done = self.command("node", ROOT / "tests/referee/dap_session.js", BIN / "emu6809",
                                "waves.elf", SOURCE.resolve(),
                                env={"NODE_PATH": str(BIN.parent / "referee/node_modules")})
            self.assertEqual(done.stdout, "The session is over\n")
