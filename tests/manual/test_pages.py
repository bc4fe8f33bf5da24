"""The README and the pages of docs/ must lead somewhere, and name only what exists."""
import re
import shlex

from tests.harness import ROOT, Case

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDERS = ("bench|binutils|cg6809|colorlib|compiler|cwriter|emu6809|examples|formats|mk|runtime|"
           "support|target|tests|tools|world")


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


class Pages(Case):
    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page)):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), page.name)

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())

    def test_paths_exist(self):
        for page in PAGES:
            for path in re.findall(rf"`((?:{FOLDERS})/[a-z0-9_./-]*)[` ]", prose(page)):
                if path != "tests/single-exec":  # of another project
                    self.assertTrue((ROOT / path).exists(), f"{page.name}: {path}")

    def test_every_pass_is_described_once(self):
        table = (ROOT / "compiler" / "opt" / "pipeline.c").read_text()
        rows = re.findall(r"^\| (`.*?`) \|", prose(ROOT / "docs" / "optimizer.md"), re.MULTILINE)
        for name in re.findall(r'^    \{"(\w+)",', table, re.MULTILINE):
            self.assertEqual(" ".join(rows).count(f"`{name}`"), 1, name)

    def test_whole_programs_build_and_run(self):
        for page in PAGES:
            for source in blocks(page, "c") if page.name != "tutorial.md" else ():
                if "int main(" in source and '#include "' not in source:
                    self.cc("-Wall", "-Werror", self.write("page.c", source), "-o", "page.elf")
                    self.emu("--headless", "page.elf")

    def test_the_gallery_builds_every_example(self):
        built = set()
        for command in blocks(ROOT / "docs" / "gallery.md", "sh"):
            _, *sources, option = shlex.split(command)
            self.assertEqual(option, "--run")
            self.cc(*sources, "-o", self.folder / "example.dsk", cwd=ROOT)
            built |= {ROOT / source for source in sources if source[0] != "-"}
        self.assertEqual(built, set((ROOT / "examples").glob("*.*")))
