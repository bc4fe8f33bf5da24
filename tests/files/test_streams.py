"""stdio with files, the folder of the sim machine, and what files cost."""
import os
import random

from tests.files.operating import Operating
from tests.files.scripts import (EACCES, EINVAL, ENXIO, PROGRAM, Script, random_files,
                                 random_script)
from tests.harness import BIN, Case
from tests.packing.streams import unpacked

STANDARD = PROGRAM.with_name("standard.c")
LOADING = PROGRAM.with_name("loading.c")


def program(body):
    return f"#include <stdio.h>\nchar line[80];\nint main(void) {{ {body} }}\n"


class Streams(Case):
    def test_standard_c_here_and_on_the_host(self):
        self.command("cc", "-w", STANDARD, "-o", "host")
        self.cc("--target=sim", STANDARD, "-o", "p.elf")
        for command in ["./host"], ["emu6809", "--files=.", "p.elf"]:
            self.command(*command)
            self.assertEqual((self.folder / "LEFT.TXT").read_text(), "early late")
            (self.folder / "LEFT.TXT").unlink()

    def test_line_ends_and_the_console_beside_files(self):
        self.write("data/in.txt", "a" * 255 + "\r\nb\rc\n\r\rd\r")
        self.write("main.c", program(r"""
            FILE *file = fopen("IN.TXT", "r");
            fseek(file, 254, SEEK_SET);
            while (fgets(line, sizeof line, file))
                fprintf(stdout, "[%s]", line);
            fputs(fgets(line, sizeof line, stdin), stderr);
            int number;
            return ungetc('4', stdin) == EOF || fscanf(stdin, "%d", &number) != 1 ? 1 : number;"""))
        done = self.cc("--target=sim", "main.c", "--file=data/in.txt", "--run", input=b"x\r\n2",
                       text=False, status=42)
        self.assertEqual(done.stdout, b"[a\n][b\n][c\n][\n][\n][d\n]")
        self.assertEqual(done.stderr, b"x\r\n")

    def test_whole_files_by_one_call(self):
        plain = bytes(400) + random.Random(1).randbytes(600)
        self.write("plain", plain)
        self.write("stream.s", ' includepacked "plain"\n')
        self.command(BIN.parent / "compat/lwasm", "--raw", "stream.s", "-o", "packed")
        _, margin = unpacked((self.folder / "packed").read_bytes())
        self.write("empty", "")
        self.write("again", plain)
        files = [f"--file={name}" for name in ("plain", "empty", "again", "packed")]
        self.cc("--target=sim", f"-DMARGIN={margin}", LOADING, *files, "--run")
        for target, output in ("coco", "p.dsk"), ("coco3", "p.cas"), ("dragon", "p.vdk"):
            self.cc(f"--target={target}", f"-DMARGIN={margin}", LOADING, *files, "-o", output)
            self.assertRegex(self.emu("--headless", "--frames=9000", output).stdout,
                             "^returned.* A=00 B=00")

    def test_a_program_holds_only_what_it_uses(self):
        reads = 'FILE *file = fopen("A", "rb"); fread(line, 1, 9, file); fclose(file);'
        cases = [('fprintf(stderr, "%d", getc(stdin)); fgets(line, 9, stdin); perror(line);'
                  'fscanf(stdin, "%s", line); fwrite(line, 1, 9, stdout); fflush(stdout);',
                  "___get_input", ["stream", "sector"]),
                 (reads, "___read_sector", ["write", "___get_input", "___put_output", "malloc"]),
                 (reads + 'fputs(line, fopen("A", "w"));', "___write_sector", ["___get_input"])]
        for target in "coco", "coco3", "dragon":
            for body, present, absent in cases:
                self.write("main.c", program(body))
                parts = self.cc(f"--target={target}", "main.c", "--map").stdout
                self.assertIn(present, parts)
                self.assertEqual([name for name in absent if name in parts], [])


class Folders(Operating):
    def simulate_script(self, script, *arguments):
        self.emu("--machine=sim", *arguments, self.load(script, "sim"))

    def contents(self, folder):
        return {path.name.upper(): path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_the_folder_ends_as_the_model_does(self):
        for seed in range(3 * int(os.environ.get("ROUNDS", 1))):
            dice = random.Random(seed)
            files = random_files(dice)
            for name, data in files.items():
                self.write(f"{seed}/{name}", data)
            script = random_script(dice, files, 250)
            self.simulate_script(script, f"--files={seed}")
            self.assertTrue(self.contents(str(seed)) == script.files, seed)

    def test_nothing_outside_it_is_reached(self):
        self.write("out/secret", "secret")
        self.write("in/sub/file", "file")
        self.write("in/.hidden", "hidden")
        self.write("in/A", "a")
        for name, target in ("link", "../out/secret"), ("loose", "../out/new"), ("way", "../out"):
            (self.folder / "in" / name).symlink_to(target)
        os.mkfifo(self.folder / "in/pipe")
        script = Script({})
        for names, error in ((["../out/secret", "/whole", "way/secret", "..", ".hidden"], EINVAL),
                             (["link", "LOOSE", "sub", "pipe"], EACCES)):
            for name in names:
                for mode in "r", "w":
                    script.open(0, name, mode, error)
                script.remove(name, error)
                script.rename(name, "B", error)
                script.rename("A", name, error)
        self.simulate_script(script, "--files=in")
        self.assertEqual(self.contents("out"), {"SECRET": b"secret"})

    def test_there_are_no_files_without_one(self):
        script = Script({})
        script.open(0, "p.s19", "r", ENXIO)
        script.open(0, "A", "w", ENXIO)
        self.simulate_script(script)
        self.assertIn("cannot open the folder 'p.s19'",
                      self.emu("--machine=sim", "--files=p.s19", "p.s19", status=1).stderr)
        self.assertIn("is for sim",
                      self.emu("--machine=coco", "--files=.", "p.s19", status=2).stderr)
