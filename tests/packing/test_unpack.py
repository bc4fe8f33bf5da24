"""The 6809's unpack, on what the packer makes."""
from random import Random

from tests.harness import ROOT, Case, dumped
from tests.packing.streams import packed, unpacked

# Unpacks each case in place, with interrupts that unpack too, and prints the bytes.
IN_PLACE = r"""
#include <stdio.h>
#include <string.h>
#include <unpack.h>

extern const struct { const char *stream; unsigned size, start; } cases[];
extern const char greeting[];
static char room[%d];
static volatile unsigned interrupts;
static volatile char has_failed;

__attribute__((interrupt)) static void on_interrupt(void)
{
    char text[12];
    (void)*(volatile char *)0xFF0E;
    has_failed |= unpack(text, greeting) != text + 12 || text[11] != 'c';
    interrupts++;
}

int main(void)
{
    *(void (*volatile *)(void))0xFFF8 = on_interrupt;
    *(volatile unsigned *)0xFF0C = 4999;
    asm("andcc #$EF");
    for (int i = 0; cases[i].stream; i++) {
        char *stream = memcpy(room + cases[i].start, cases[i].stream, cases[i].size);
        fwrite(room, 1, (char *)unpack(room, stream) - room, stdout);
    }
    return has_failed || interrupts < 100;
}
"""


def sample(random: Random, size: int) -> bytes:
    """Literals and copies, whose lengths are often beside a multiple of 256."""
    plain, offset = bytearray(), 1
    while len(plain) < size:
        length = random.choice([random.randint(1, 4)] * 20 + [random.randint(1, 40)] * 5
                               + [256 * random.randint(1, 2) + random.randint(-1, 2)])
        if not plain or random.random() < 0.4:
            plain += random.randbytes(length)
            continue
        offset = random.choice((offset, random.randint(1, len(plain))))
        for _ in range(length):
            plain.append(plain[-offset])
    return bytes(plain[:size])


class RoundTrips(Case):
    def check_in_place(self, plains):
        table, data, room = "", "", 0
        for number, plain in enumerate(plains):
            stream = packed(self.folder, plain)
            again, margin = unpacked(stream)
            self.assertEqual(again, plain)
            self.write(f"{number}.packed", stream)
            table += f" fdb case{number},{len(stream)},{len(plain) + margin - len(stream)}\n"
            data += f'case{number} includebin "{number}.packed"\n'
            room = max(room, len(plain) + margin)
        self.write("greeting", "abc" * 4)
        self.write("cases.s", f' section .rodata\n export _cases,_greeting\n_cases\n{table} fdb 0\n'
                              f'{data}_greeting includepacked "greeting"\n')
        done = self.simulate(IN_PLACE % room, "cases.s", text=False)
        self.assertEqual(done.stdout, b"".join(plains))

    def test_samples(self):
        random = Random(6809)
        sizes = [0, 1, 2, 3] + [random.randint(4, 3000) for _ in range(20)]
        self.check_in_place([sample(random, size) for size in sizes])

    def test_counts_beside_multiples_of_256(self):
        noise = Random(1).randbytes(520)
        counts = (255, 256, 257, 258, 511, 512, 513)
        self.check_in_place([noise[:count] + bytes(count + 1) + noise[:count] for count in counts])

    def test_the_farthest_offset(self):
        noise = Random(2).randbytes(100)
        plains = [noise + bytes(distance - 100) + noise for distance in (32640, 32641)]
        self.assertEqual([len(packed(self.folder, plain)) // 100 for plain in plains], [1, 2])
        self.check_in_place(plains)

    def test_a_nearly_empty_page_is_within_2_percent_of_zx0(self):
        """ZX0 2.2 makes 368 bytes of it."""
        random = Random(7)
        plain = bytes(random.randrange(256) if random.random() < 0.02 else 0 for _ in range(6144))
        self.assertLessEqual(len(packed(self.folder, plain)), 1.02 * 368)
        self.check_in_place([plain])


class Uses(Case):
    PROGRAM = """#include <unpack.h>
        extern const char stream[];
        int main(void) { return (char *)unpack((char *)0x500, stream) - (char *)0x500; }"""
    TEXT = b"HOW MUCH WOOD WOULD A WOODCHUCK CHUCK"

    def setUp(self):
        super().setUp()
        self.write("text", self.TEXT)
        self.write("stream.s", ' section .rodata\n export _stream\n_stream includepacked "text"\n')

    def test_every_machine_and_convention_has_it(self):
        self.write("main.c", self.PROGRAM)
        for flag in ("--target=coco", "--target=coco3", "--target=dragon", "-mcpu=6309",
                     "-std=cmoc"):
            with self.subTest(flag):
                self.cc(flag, "main.c", "stream.s", "-o", "main.elf")
                done = self.emu("--headless", "--frames=30", f"--dump=0x500:{len(self.TEXT):#x}",
                                "main.elf", status=None)
                self.assertEqual(dumped(done.stdout), self.TEXT)
                self.assertIn(f"A=00 B={len(self.TEXT):02X}", done.stdout)

    def test_a_program_may_have_its_own(self):
        self.simulate("""void *__unpack(void *, const void *);
            extern const char stream[];
            __attribute__((noinline)) int unpack(int n) { return n - 'H'; }
            int main(void) { char text[40]; __unpack(text, stream); return unpack(*text); }""",
                      "-fno-lto", "stream.s")

    def test_its_core_is_the_same_at_any_address(self):
        cores = set()
        for address in (0x0123, 0x7F00):
            self.write("core.s", f' org {address}\n include "unpack.inc"\n')
            self.cc("--target=sim", "-nostdlib", f"-I{ROOT}/runtime", "core.s", "-o", "core.bin")
            cores.add((self.folder / "core.bin").read_bytes()[5:-5])
        self.assertEqual(len(cores), 1)

    def test_the_map_has_both_sizes(self):
        self.write("main.c", self.PROGRAM)
        report = self.cc("--map", "main.c", "stream.s", "-o", "main.elf").stdout
        size = len(packed(self.folder, self.TEXT))
        self.assertRegex(report, rf" {size} .* _stream .*\(packed from {len(self.TEXT)}\)\n")
        self.assertEqual(report.count("packed from"), 1)

    def test_the_directive_takes_a_part_and_refuses_too_much(self):
        self.write("large", bytes(65537) + b"abc")
        self.write("part.s", ' org 0\n includepacked "large",-3,2\n')
        self.cc("--target=sim", "-nostdlib", "part.s", "-o", "part.bin")
        self.assertEqual(unpacked((self.folder / "part.bin").read_bytes()[5:-5]).plain, b"ab")
        self.write("all.s", ' org 0\n includepacked "large"\n')
        self.assertRegex(self.cc("-c", "all.s", status=1).stderr, "all.s:2:.*more than the 64K")
