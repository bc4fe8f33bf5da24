"""cc6809 --new. tests/referee/test_clangd.py looks at its project as an editor would."""
import json

from tests.harness import Case, dumped

ODD_FOLDER = "-My \"game's\" $(false) #1"
ODD_NAME = "game__my__game_s____false___1"


class New(Case):
    def make(self, folder, *goals):
        for_the_host = {"CC": "gcc", "CFLAGS": "-march=native", "LDFLAGS": "-Wl,-z,now"}
        return self.command("make", *goals, cwd=self.folder / folder,
                            env={"MAKEFLAGS": "", **for_the_host})

    def listing(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def best_score(self, program):
        """Serves, and moves the bat to where the ball comes down."""
        script = self.write("play.txt", "60 SPACE\n70 RIGHT\n85\n")
        done = self.emu("--headless", "--input", script, "--frames", 300, "--dump=best:2", program)
        return int.from_bytes(dumped(done.stdout), "big")

    def test_a_game_that_scores_in_a_folder_with_an_odd_name(self):
        self.cc(f"--new={ODD_FOLDER}")
        self.make(ODD_FOLDER, "all", "disk")
        project = self.folder / ODD_FOLDER
        self.assertTrue((project / f"{ODD_NAME}.dsk").exists())
        launch = json.loads((project / ".vscode/launch.json").read_text())["configurations"][0]
        self.assertEqual(launch["type"], "emu6809")
        program = launch["program"].replace("${workspaceFolder}", str(project))
        self.assertEqual(self.best_score(program), 1)

    def test_the_target_chooses_the_machine_and_can_be_changed(self):
        self.cc("--new", "three", "--target=coco3")
        flags = self.folder / "three/compile_flags.txt"
        self.assertIn("-D__COCO3__\n", flags.read_text())
        self.assertIn("--target=coco3", self.make("three").stdout)
        self.make("three", "TARGET=dragon", "all", "disk")
        self.assertIn("-D__DRAGON__\n", flags.read_text())
        self.assertRegex(self.emu("--headless", "three/three.vdk").stdout, "^frames ")

    def test_it_joins_other_files_but_overwrites_none(self):
        mine = self.write("taken/.vscode/tasks.json", "mine")
        (self.folder / "linked").mkdir()
        (self.folder / "linked/compile_flags.txt").symlink_to("../elsewhere")
        before = self.listing()
        for folder in "taken", "linked", mine:
            self.assertIn("is there already", self.cc("--new", folder, status=1).stderr)
        self.assertIn("No such file", self.cc("--new", "no/such", status=1).stderr)
        self.assertEqual((self.listing(), mine.read_text()), (before, "mine"))
        mine.rename(mine.with_name("settings.json"))
        self.cc("--new", ".", cwd=self.folder / "taken")
        self.assertIn("\nNAME = taken\n", (self.folder / "taken/Makefile").read_text())

    def test_what_it_cannot_do_is_refused(self):
        for word in "--target=sim", "--ram=64", "main.c":
            self.cc("--new", "game", word, status=2)
        self.assertEqual(self.listing(), [])
