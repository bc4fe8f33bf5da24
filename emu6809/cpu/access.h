/* The CPU's bus cycles, private to cpu/. Each byte moved and each idle cycle counts one cycle, so
 * an instruction's time is never looked up: it follows from what the instruction does. */
#ifndef EMU6809_CPU_ACCESS_H
#define EMU6809_CPU_ACCESS_H

#include "emu6809/cpu/cpu.h"

/* The decoder counts on these functions being specialized for each constant opcode. With the
 * sanitizers' checks in each, that would take a minute to compile. */
#if defined __OPTIMIZE__ && !defined HAS_SANITIZER
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#define RARELY(condition) __builtin_expect(!!(condition), 0)

INLINE void idle(Cpu *cpu, int cycles)
{
    cpu->cycles += cycles;
}

INLINE bool is_native(const Cpu *cpu)
{
    return cpu->registers.md & MD_NATIVE;
}

INLINE uint8_t bus_cycle(Cpu *cpu, uint16_t address)
{
    const uint8_t *page = cpu->readable[address / PAGE_BYTES];
    uint8_t value = RARELY(!page) ? cpu->bus.read(cpu, address) : page[address % PAGE_BYTES];
    cpu->cycles++;
    return value;
}

INLINE uint8_t fetch_byte(Cpu *cpu)
{
    return bus_cycle(cpu, cpu->registers.pc++);
}

INLINE uint16_t fetch_word(Cpu *cpu)
{
    unsigned high = fetch_byte(cpu);
    return high << 8 | fetch_byte(cpu);
}

INLINE uint8_t read_byte(Cpu *cpu, uint16_t address)
{
    uint8_t value = bus_cycle(cpu, address);
    if (RARELY(cpu->on_read[address]))
        cpu->observer.read(cpu->observer.context, address, value);
    return value;
}

INLINE uint16_t read_word(Cpu *cpu, uint16_t address)
{
    unsigned high = read_byte(cpu, address);
    return high << 8 | read_byte(cpu, address + 1);
}

INLINE void write_byte(Cpu *cpu, uint16_t address, uint8_t value)
{
    if (RARELY(cpu->on_write[address]))
        cpu->observer.write(cpu->observer.context, address, value);
    uint8_t *page = cpu->writable[address / PAGE_BYTES];
    if (RARELY(!page)) {
        cpu->bus.write(cpu, address, value);
        cpu->changes++;
        cpu->cycles++;
        return;
    }
    cpu->changes += page[address % PAGE_BYTES] != value;
    cpu->cycles++;
    page[address % PAGE_BYTES] = value;
}

INLINE void write_word(Cpu *cpu, uint16_t address, uint16_t value)
{
    write_byte(cpu, address, value >> 8);
    write_byte(cpu, address + 1, value);
}

INLINE void push_word(Cpu *cpu, uint16_t *stack, uint16_t value)
{
    write_byte(cpu, --*stack, value);
    write_byte(cpu, --*stack, value >> 8);
}

INLINE uint16_t pull_word(Cpu *cpu, uint16_t *stack)
{
    uint16_t value = read_word(cpu, *stack);
    *stack += 2;
    return value;
}

/* S has been given a value that does not come from S. */
INLINE void switch_stack(Cpu *cpu)
{
    cpu->step_kind = STEP_SWITCH_STACK;
    cpu->nmi_is_armed = true;
}

INLINE uint16_t get_d(const Registers *registers)
{
    return registers->a << 8 | registers->b;
}

INLINE void set_d(Registers *registers, uint16_t value)
{
    registers->a = value >> 8;
    registers->b = value;
}

INLINE uint16_t get_w(const Registers *registers)
{
    return registers->e << 8 | registers->f;
}

INLINE void set_w(Registers *registers, uint16_t value)
{
    registers->e = value >> 8;
    registers->f = value;
}

#endif
