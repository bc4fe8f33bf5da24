"""The map's worst-case stack is a bound on the depth that a run reaches in the emulator."""
import random
import re

from tests.harness import LEVELS, Case

SIM_STACK = 0xFF00
PRELUDE = """
#include <stdio.h>
#include <stdlib.h>
#define KEPT __attribute__((noinline))
typedef int Step(int);
volatile int sink, shift = 1;
KEPT int apply(Step *step, int n) { volatile char room[9]; room[0] = n; return step(n) + room[0]; }
"""
INTERRUPTS = """
interrupt void on_irq(void)
{
    sink = *(volatile char *)0xFF0E;
    *(volatile unsigned *)0xFF0C = 0;
    sink = pointers[%d](1);
}
__attribute__((interrupt("firq"))) void on_firq(void)
{
    volatile char room[40];
    room[shift] = *(volatile char *)0xFF12;
}
KEPT void start_interrupts(void)
{
    *(void (*volatile *)(void))0xFFF8 = on_irq;
    *(void (*volatile *)(void))0xFFF6 = on_firq;
    *(volatile unsigned *)0xFF10 = 150;
    *(volatile unsigned *)0xFF0C = %d;
    asm("andcc #$AF");
}
"""


def call(dice, to):
    return dice.choice([f"f{to}(n)", f"pointers[{to}](n)", f"pointers[{to - 1} + shift](n)",
                        f"only{to}(n)", f"apply(f{to}, n)"])


def function(dice, index, count):
    """Calls only later functions, so nothing recurses. Every call is made, whatever n is."""
    later = dice.sample(range(index + 1, count), min(dice.choice([1, 1, 2]), count - index - 1))
    calls = [call(dice, to) for to in later] or [dice.choice(["n", 'printf("%d", n)'])]
    shape = dice.choice(["frame", "frame", "tail", "switch"]) if later else "frame"
    if shape == "tail":
        body = f"return {calls[0]};"
    elif shape == "switch":
        cases = "".join(f"case {case}: sink = {case * case}; break; " for case in range(2, 12))
        body = f"switch (shift) {{ {cases} }} return {calls[0]};"
    else:
        steps = "".join(f"sink += {each} << shift; sink ^= shift + 77; " for each in calls)
        body = f"volatile char room[{dice.randrange(2, 200)}]; room[1] = n; {steps}return room[1];"
    return f"KEPT int f{index}(int n) {{ {body} }}\n"


def program(seed):
    dice = random.Random(seed)
    count = dice.randrange(2, 9)
    text = PRELUDE + "".join(f"Step f{i}, *volatile only{i} = f{i};\n" for i in range(count))
    text += f"Step *volatile pointers[] = {{{', '.join(f'f{i}' for i in range(count))}}};\n"
    text += "".join(function(dice, index, count) for index in range(count))
    start = ""
    if seed % 2:
        text += INTERRUPTS % (dice.randrange(count), dice.randrange(200, 1500))
        start = "start_interrupts();"
    return text + f"int main(void) {{ {start} f0(1); return 0; }}\n"


class StackCase(Case):
    def bound_and_depth(self, *arguments):
        report = self.cc("--target=sim", *arguments, "-o", "p.elf", "--map").stdout
        bound, doubt = re.search(r"Worst-case stack: (\d+) bytes(.*)", report).groups()
        self.assertNotIn("recursion", doubt)
        trace = self.emu("--max-cycles=2000000", "--trace", "p.elf").stderr
        return int(bound), SIM_STACK - min(int(s, 16) for s in re.findall(r" S=(\w+)", trace))

    def check(self, source, *more, levels=LEVELS, least=0, slack=None):
        for level in levels:
            bound, depth = self.bound_and_depth(level, self.write("p.c", source), *more)
            self.assertGreaterEqual(bound, depth, f"{level}\n{source}")
            self.assertGreaterEqual(depth, least)
            if slack is not None:
                self.assertLessEqual(bound, depth + slack, level)


class Generated(StackCase):
    def test_random_programs(self):
        for seed in range(12):
            self.check(program(seed))


class Kinds(StackCase):
    DEEP = "KEPT int deep(int n) { volatile char room[300]; room[n] = 0; return room[n]; }\n"

    def test_nested_calls_by_pointer(self):
        self.check(PRELUDE + self.DEEP + """
            int outer(int n)
            { volatile char room[300]; room[n] = 0; return apply(deep, n) + room[n]; }
            int main(void) { return apply(outer, 1) != 2; }""", least=600, slack=32)

    def test_a_tail_call_by_table_beside_a_switch(self):
        cases = "".join(f"case {case}: sink = {case * case}; break; " for case in range(2, 20))
        self.check(PRELUDE + self.DEEP + f"""
            Step *table[] = {{deep, deep}};
            KEPT int pick(int n) {{ switch (n) {{ {cases} }} return table[sink](1); }}
            int main(void) {{ table[shift] = 0; return pick(shift); }}""", least=300, slack=32)

    def test_exit_runs_its_functions_where_it_is_called(self):
        self.check(PRELUDE + self.DEEP + """
            void last(void) { sink = deep(1); }
            int main(void)
            { volatile char room[300]; room[shift] = 0; atexit(last); exit(room[shift]); }""",
                   least=600, slack=48)

    def test_assembly_that_declares_nothing(self):
        self.write("a.s", """
                section .text
                export  _first,_second
            _first leas -100,s
                bsr     one
                leas    100,s
                rts
            one bsr     two
                rts
            two pshs    d,x,y
                bsr     _second
                puls    d,x,y,pc
            _second ldx #table
                export  _third
            _third clrb
                jmp     [b,x]
            table fdb   _deep
            """.replace("\n            ", "\n").replace("clrb", "ldd #0"))
        self.check(PRELUDE + self.DEEP + """
            int first(void), (*volatile pointer)(void) = first;
            int main(void) { return pointer(); }""", "a.s", least=400)

    def test_many_handlers_that_print_are_not_taken_to_nest(self):
        handlers = "".join(f'int h{i}(int n) {{ return printf("{i} %d", n << shift) + {i}; }}\n'
                           for i in range(100))
        self.check(PRELUDE + handlers + f"""
            Step *const table[] = {{{", ".join(f"h{i}" for i in range(100))}}};
            int main(void) {{ return !table[shift](1); }}""", levels=["-O2"], slack=64)

    def test_a_long_jump_within_a_function_is_no_pointer_to_it(self):
        self.check(PRELUDE + """
            KEPT int wide(int n)
            {
                volatile char room[500];
                asm("\\tjbra .Lpast\\n\\trmb 200\\n.Lpast");
                return room[n] = 0;
            }
            int twice(int n) { return 2 * n; }
            Step *volatile step = twice;
            KEPT int high(int n)
            { volatile char room[300]; return room[n] = apply(step, n); }
            int main(void) { return wide(shift) + high(0); }""", least=500, slack=8)

    def test_a_long_chain_of_calls(self):
        chain = "".join(f" .func f{i}\nf{i} jsr f{i + 1}\n rts\n .endfunc\n" for i in range(12000))
        self.write("a.s", f" section .text\n export _main\n_main clra\n clrb\n{chain}f12000 rts\n")
        self.assertIn("the stack needs 240", self.cc("--target=sim", "a.s", status=1).stderr)


class Clock(Case):
    def test_a_hook_comes_on_top_of_the_program(self):
        source = self.write("p.c", "#include <colorlib.h>\n" + PRELUDE + Kinds.DEEP + """
            void hook(void) { sink = apply(deep, 1); }
            int wait(int n)
            { volatile char room[500]; room[n] = 0; wait_fields(2); return room[n]; }
            int main(void) { set_clock_hook(hook); return apply(wait, 1); }""")
        report = self.cc(source, "-o", "p.elf", "--map").stdout
        trace = self.emu("--headless", "--trace", "p.elf").stderr
        pointers = [int(s, 16) for s in re.findall(r" S=(\w+)", trace)]
        depth = pointers[0] - min(pointers)
        self.assertGreater(depth, 800)
        self.assertGreaterEqual(int(re.search(r"Worst-case stack: (\d+)", report)[1]), depth)
