"""What `make install` leaves, and that it works wherever it is put."""
import os
import re
import shutil

from tests.harness import BUILD, ROOT, Case, dumped

COMMANDS = ("cc6809", "emu6809", "png2gph", "serio", "snd6809", "tmx2gph")


class Installed(Case):
    def make(self, *arguments, **options):
        return self.command("make", *arguments, env={"MAKEFLAGS": "", **options})

    def install(self, goal="install", prefix="the user's prefix"):
        """Builds nothing, since other tests are using the build."""
        self.make("-C", ROOT, "--old-file=all", f"BUILD={BUILD}", goal,
                  f"PREFIX={self.folder / prefix}")
        return self.folder / prefix

    def test_uninstall_removes_all_that_install_added_and_no_more(self):
        other = self.write("the user's prefix/bin/other", "")
        self.assertTrue((self.install() / "share/cc6809/dload/dload.wav").exists())
        left = [path for path in self.install("uninstall").rglob("*") if not path.is_dir()]
        self.assertEqual(left, [other])

    def test_a_moved_tree_builds_the_sample_project(self):
        prefix = self.install().rename(self.folder / "moved away")
        project = shutil.copytree(prefix / "share/cc6809/examples/project", self.folder / "my game")
        path = f"{prefix / 'bin'}:{os.environ['PATH']}"
        self.make("-C", project, "all", "bounce.dsk", PATH=path)
        shown = self.command(prefix / "bin/cc6809", "-M", project / "court.c").stdout
        self.assertIn(r"moved\ away", shown)

        pictures = {dumped(self.emu("--headless", "--frames", frames, "--key=SPACE", "--dump",
                                    "E00:C00", project / "bounce.dsk").stdout)
                    for frames in (50, 60)}
        self.assertEqual(len(pictures), 2)

        (project / "court.h").touch()
        self.assertEqual(self.make("-C", project, PATH=path).stdout.count(" -c "), 2)
        self.make("-C", project, "--question")

        self.command(prefix / "bin/cc6809", "--new", "new")
        self.make("-C", "new", "page", PATH=path)
        self.assertIn("moved away", (self.folder / "new/compile_flags.txt").read_text())

    def test_a_moved_tree_stands_in_for_lwasm(self):
        prefix = self.install().rename(self.folder / "moved away")
        folder = self.command(prefix / "bin/cc6809", "--print-compat-dir").stdout.rstrip("\n")
        self.assertEqual(sorted(os.listdir(folder)), ["cmoc", "lwar", "lwasm"])
        self.command(f"{folder}/lwasm", "--raw", self.write("in.asm", " rts\n"))
        self.assertEqual((self.folder / "a.out").read_bytes(), b"\x39")

    def test_a_lone_copy_of_shoot_runs_in_a_folder_with_a_space(self):
        prefix = self.install()
        game = self.write("my game/shoot.c", (prefix / "share/cc6809/examples/shoot.c").read_text())
        printed = self.command(prefix / "bin/cc6809", "shoot.c", "--run", "--", "--headless",
                               "--frames", 100, cwd=game.parent).stdout
        self.assertRegex(printed, "^frames ")

    def test_each_man_page_has_every_option(self):
        for name in COMMANDS:
            page = (BUILD / f"share/man/man1/{name}.1").read_text().replace("\\-", "-")
            tags = " ".join(re.findall(r"^\.TP\n(.*)", page, re.MULTILINE))
            options = re.findall(r"^  (-[-\w]+)", self.command(name, "--help").stdout, re.MULTILINE)
            self.assertIn("--version", options)
            self.assertEqual([option for option in options if option not in tags], [], name)
