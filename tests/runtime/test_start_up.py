"""What the start-up code leaves to BASIC and to the program, and how the linker plans for it."""
import itertools
import random

from tests.harness import dumped
from tests.runtime import coco

WAITS = "#include <colorlib.h>\nint main(void) { wait_fields(1); return 0; }"


def pokes(words):
    return [line for address, word in words.items()
            for line in (f"ldd #{word}", f"std {address}")]


class Basic(coco.InEmulator):
    def test_pokes_to_the_reset_flag_and_vector_last(self):
        for address, value in ((113, 0), (113, 85), (114, 0x70)):
            self.build(f"int main(void) {{ *(char *){address} = {value}; }}")
            self.put_under_basic()
            self.assertEqual(self.byte_after(address, "both.s19"), value)

    def test_reset_gives_back_the_direct_section(self):
        self.write("direct.s", " section .direct\n export _low\n_low rmb 9\n")
        self.assertEqual(self.exec_twice(
            "extern char low[9]; int main(void) { low[8] = 1; ((void (*)(void))0x1000)(); }",
            "direct.s"), [""])

    def test_strings_end_where_basic_says(self):
        """The stack is below the program, and 2,000 bytes of strings may or may not be."""
        self.build("int main(void) { return 0; }")
        for top, line in ((0x27FF, ""), (0x2800, "NO ROOM")):
            self.put_under_basic(*pokes({0x27: top}))
            self.assertEqual(self.screen("--stack", "2030", program="both.s19"), [line])

    def test_pages_are_kept_off_the_basic_program(self):
        for page, start, end, is_refused in (
                ("PAGE_B", 0x2601, 0x2800, False), ("PAGE_B", 0x2601, 0x2801, True),
                ("PAGE_A", 0x2601, 0x2700, False), ("PAGE_A", 0x1401, 0x1403, True),
                ("PAGE_A", 0x1E01, 0x2700, False), ("PAGE_A", 0x0601, 0x0E00, False),
                ("PAGE_A", 0x0601, 0x0E01, True)):
            with self.subTest(page, start=start, end=end):
                self.build(f"#include <colorlib.h>\nint main(void) {{ return *{page}; }}")
                self.put_under_basic(*pokes({0x19: start, 0x1F: end}))
                self.assertEqual(self.screen(program="both.s19"),
                                 ["BASIC IS IN A DISPLAY PAGE" * is_refused])

    def test_the_copy_of_the_disk_latch_is_cleared_unless_it_is_anothers(self):
        self.build(WAITS)
        self.assertEqual(self.byte_after(0x986), 0)
        self.put_under_basic(*pokes({0x19: 0x1E01, 0x986: 0x2929}))
        self.assertEqual(self.byte_after(0x986, "both.s19"), 0x29)
        self.write("low.c", "const char low[2000] = {[0 ... 1999] = 7}, *volatile kept = low;\n"
                   + WAITS.replace("return 0", "return *kept"))
        self.cc("--org=600", "low.c", "-o", "low.cas")
        self.assertEqual(self.byte_after(0x986, "low.cas"), 7)

    def test_malloc_stops_short_of_a_deep_stack(self):
        self.build("""
            #include <stdio.h>
            #include <stdlib.h>
            static int dig(int depth)
            {
                volatile char room[100] = {1};
                if (depth)
                    return dig(depth - 1) & room[0];
                for (char *block; (block = malloc(30)) != NULL;)
                    if (block + 30 > room)
                        return 0;
                return 1;
            }
            static volatile int depth = 80;
            int main(void) { puts(dig(depth) ? "NULL" : "STACK"); }""")
        self.assertEqual(self.screen(), ["NULL"])

    def test_the_heap_stops_at_a_page_and_at_an_org(self):
        self.write("org.s", " org $5000\n fcb 7\n")
        self.build(coco.FILLS_THE_HEAP, "org.s")
        self.assertEqual(self.byte_after(0x5000), 7)
        self.build("#include <colorlib.h>\n" + coco.FILLS_THE_HEAP.replace(
            "unsigned blocks = 0;", "unsigned blocks = 0; PAGE_B[9] = 7;"), "--org=1000")
        self.assertEqual(self.byte_after(0x2809), 7)


class Cartridges(coco.InEmulator):
    def shown(self, size, ram):
        self.write("main.c", f"""
            #include <stdio.h>
            volatile char map[{size}];
            int main(void) {{ puts("HELLO"); return map[0]; }}""")
        self.cc("main.c", "-o", "main.ccc")
        return coco.text_of(dumped(self.machine("main.ccc", "--ram", ram, "--frames", 60,
                                                "--dump", "400:200")))

    def test_the_stack_is_in_the_ram_that_there_is(self):
        self.assertEqual(self.shown(14000, 16), ["HELLO"])
        self.assertEqual(self.shown(16000, 16), ["NO ROOM"])
        self.assertEqual(self.shown(16000, 32), ["HELLO"])

    def test_one_that_a_coco_3_would_cut_short_gets_a_message(self):
        self.write("main.c", "const char big[15800] = {1}, *volatile at = big;\n"
                             "int main(void) { return *at; }")
        self.assertRegex(self.cc("main.c", "-o", "main.ccc", status=1).stderr, "CoCo 3.* 15872")
        for size, is_warned in ((15872, False), (15873, True)):
            self.write("whole.s", f" org $C000\n zmb {size}\n")
            self.assertEqual("CoCo 3" in self.cc("whole.s", "-o", "whole.ccc").stderr, is_warned)


class UpperRam(coco.InEmulator):
    def keeps_basics_stack(self, sizes):
        names = [f"a{index}" for index in range(len(sizes))]
        self.write("main.c", "".join(f"volatile char {name}[{size}];\n"
                                     for name, size in zip(names, sizes))
                   + f"int main(void) {{ return {' + '.join(f'{name}[1]' for name in names)}; }}")
        return "in upper RAM" in self.cc("--ram=64", "main.c", "-o", "main.bin", "--map").stdout

    def test_any_order_links_and_runs(self):
        for sizes in itertools.permutations((10000, 30000, 9000)):
            self.assertTrue(self.keeps_basics_stack(sizes), sizes)
            self.assertRegex(self.machine("main.bin", "--frames", 99), "^returned .* A=00 B=00")

    def test_the_stack_stays_if_some_choice_fits(self):
        """The lower RAM has between 21,000 and 22,000 bytes for these."""
        chance, outcomes = random.Random(1), set()
        for _ in range(40):
            cuts = sorted(chance.sample(range(1, 52), 4))
            sizes = [1000 * (end - start) for start, end in zip([0, *cuts], [*cuts, 52])]
            fits = any(31000 <= sum(some) <= 32000
                       for count in range(5) for some in itertools.combinations(sizes, count))
            self.assertEqual(self.keeps_basics_stack(sizes), fits, sizes)
            outcomes.add(fits)
        self.assertEqual(outcomes, {False, True})
