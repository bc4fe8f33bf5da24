"""Large generated programs. Each folds all its code and constants into one number, leaves that
in the text screen's memory, and returns."""
import random
from dataclasses import dataclass

RESULT = "500:2"
STORE = "*(volatile unsigned *)0x500"
BYTES_A_STEP = 24  # about


@dataclass
class Part:
    """A function with a table, as C, and what it makes of a number."""
    name: str
    table: bytes
    steps: list[tuple[int, int, int]]

    def text(self) -> str:
        steps = "".join(f"    x = (x ^ {a}u) + {self.name}_table[(x & 63) + {b}] + {c}u;\n"
                        for a, b, c in self.steps)
        numbers = ",".join(map(str, self.table))
        return (f"static const unsigned char {self.name}_table[] = {{{numbers}}};\n"
                f"__attribute__((noinline)) unsigned {self.name}(unsigned x)\n{{\n{steps}"
                f"    for (unsigned i = 0; i < sizeof {self.name}_table; i++)\n"
                f"        x += x + (x >> 15) + {self.name}_table[i];\n    return x;\n}}\n")

    def apply(self, x: int) -> int:
        for a, b, c in self.steps:
            x = (x ^ a) + self.table[(x & 63) + b] + c & 0xFFFF
        for byte in self.table:
            x = x + x + (x >> 15) + byte & 0xFFFF
        return x


def part(name: str, constants: int, code: int) -> Part:
    """Its table has runs among the noise, as art does."""
    noise = random.Random(name)
    table = b""
    while len(table) < constants:
        table += noise.randbytes(noise.randint(1, 12)) * noise.choice((1, 1, 4))
    steps = [(noise.getrandbits(16), noise.randrange(constants - 64), noise.getrandbits(16))
             for _ in range(code // BYTES_A_STEP)]
    return Part(name, table[:constants], steps)


def program(parts: list[Part], in_overlays: bool = False, draws: bool = False) -> tuple[str, bytes]:
    """Returns the source, and the bytes that it leaves at RESULT."""
    text, value = "#include <colorlib.h>\n", 1
    for each in parts:
        text += f"#pragma overlay {each.name}\n" * in_overlays + each.text()
        value = each.apply(value)
    calls = "".join(f"    x = {each.name}(x);\n" for each in parts)
    text += ("#pragma overlay\nint main(void)\n{\n    static volatile unsigned seed = 1;\n"
             + "    set_mode(MODE, PAGE_A, PAGE_B);\n" * draws
             + f"    unsigned x = seed;\n{calls}    {STORE} = x;\n    return 0;\n}}\n")
    return text, value.to_bytes(2, "big")
