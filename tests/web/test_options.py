"""What cc6809 makes of -o NAME.html. tests/referee/test_page.py plays the pages."""
import shutil

from tests.harness import BIN, BUILD, Case


class Pages(Case):
    def setUp(self):
        super().setUp()
        self.write("a&b.c", "int main(void) { return 0; }\n")

    def test_the_title_is_the_pages_name_or_else_the_sources(self):
        for name, title in ("<i>.HTML", "&#60;i&#62;"), ("index.html", "a&#38;b"):
            self.cc("a&b.c", "-o", name)
            self.assertIn(f"<title>{title}</title>", (self.folder / name).read_text())

    def test_what_a_page_cannot_be(self):
        for words, cause in ((["--target=sim", "-o", "p.html"], "the sim machine has none"),
                             (["--run", "-o", "p.html"], "in a browser"),
                             (["--title=A", "-o", "p.dsk"], "are for a page"),
                             (["--controls=A", "-c"], "are for a page")):
            self.assertIn(cause, self.cc("a&b.c", *words, status=2).stderr)
        self.assertEqual(len(list(self.folder.iterdir())), 1)

    def test_a_tree_without_the_core_says_so(self):
        shutil.copy(BIN / "cc6809", self.write("bin/cc6809", ""))
        (self.folder / "lib/cc6809").mkdir(parents=True)
        (self.folder / "lib/cc6809/coco").symlink_to(BUILD / "lib/cc6809/coco")
        done = self.command("bin/cc6809", "a&b.c", "-o", "p.html", status=1)
        self.assertIn("WEB=no", done.stderr)
        self.assertFalse((self.folder / "p.html").exists())
