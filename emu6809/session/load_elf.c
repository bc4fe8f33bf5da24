/* Reads an ELF executable through libelf: its overlays, its segments, its note and its symbols. */
#include <elfutils/libdw.h>
#include <gelf.h>
#include <string.h>

#include "binutils/elf6809.h"
#include "emu6809/session/load.h"
#include "support/text.h"

/* A word that an earlier version lacks is zero, which is what that version meant. */
static void read_machine_note(GuestProgram *program, const uint8_t *description, size_t size)
{
    int words[NOTE_WORD_COUNT] = {0};
    for (size_t index = 0; index < NOTE_WORD_COUNT && index < size / 2; index++)
        words[index] = description[2 * index] << 8 | description[2 * index + 1];
    program->stamp = (BuildStamp){.kind = STAMP_NOTE,
                                  .version = words[NOTE_VERSION],
                                  .machine = words[NOTE_MACHINE],
                                  .processor = words[NOTE_PROCESSOR],
                                  .kilobytes = words[NOTE_RAM],
                                  .has_runtime = words[NOTE_FLAGS] & NOTE_HAS_RUNTIME,
                                  .stack_limit = words[NOTE_STACK_LIMIT]};
}

static void read_notes(GuestProgram *program, Elf_Data *data)
{
    GElf_Nhdr note;
    size_t name, description;
    for (size_t at = 0; (at = gelf_getnote(data, at, &note, &name, &description)) != 0;)
        if (note.n_type == MACHINE_NOTE_TYPE && note.n_namesz == sizeof MACHINE_NOTE_OWNER &&
            memcmp((char *)data->d_buf + name, MACHINE_NOTE_OWNER, note.n_namesz) == 0 &&
            note.n_descsz >= 2 * NOTE_PROCESSOR)
            read_machine_note(program, (uint8_t *)data->d_buf + description, note.n_descsz);
}

static const char *section_name(Elf *elf, const GElf_Shdr *header)
{
    size_t names;
    const char *name =
        elf_getshdrstrndx(elf, &names) ? NULL : elf_strptr(elf, names, header->sh_name);
    return name ? name : "";
}

static bool is_named(Elf *elf, const GElf_Shdr *header, const char *name)
{
    return strcmp(section_name(elf, header), name) == 0;
}

/* Returns whether they are in order, and no bigger than the file. */
static bool read_overlays(GuestProgram *program, size_t room)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(program->elf, section)) != NULL;) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) || header.sh_addr < ADDRESS_COUNT)
            continue;
        const char *dot = strrchr(section_name(program->elf, &header), '.');
        Elf_Data *data = elf_getdata(section, NULL);
        int start = (int)(header.sh_addr % ADDRESS_COUNT);
        if (header.sh_addr / ADDRESS_COUNT != program->overlays.count + 1U || !dot || !data ||
            !data->d_buf || !data->d_size || data->d_size > room ||
            start + data->d_size > ADDRESS_COUNT)
            return false;
        room -= data->d_size;
        program_add_overlay(program, dot + 1, (AddressRange){start, start + (int)data->d_size},
                            data->d_buf);
    }
    if (program->overlays.count)
        program_make_tables(program);
    return true;
}

/* The fragments of .init and .fini are each one routine, whatever labels they have inside. */
static bool names_code(Elf *elf, const GElf_Sym *symbol)
{
    GElf_Shdr home;
    if (GELF_ST_TYPE(symbol->st_info) != STT_NOTYPE)
        return GELF_ST_TYPE(symbol->st_info) == STT_FUNC;
    if (!gelf_getshdr(elf_getscn(elf, symbol->st_shndx), &home))
        return false;
    bool is_joined = is_named(elf, &home, ".init") || is_named(elf, &home, ".fini");
    bool is_mixed = home.sh_addr >= ADDRESS_COUNT && symbol->st_size; /* with its constants */
    return home.sh_flags & SHF_EXECINSTR && !is_mixed &&
           (!is_joined || symbol->st_value == home.sh_addr);
}

static bool switches_overlays(const char *label)
{
    const char *suffix = strrchr(label, '.');
    return starts_with(label, ENTRY_PREFIX) || (suffix && strcmp(suffix, STUB_SUFFIX) == 0);
}

static void read_symbols(GuestProgram *program, Elf_Data *data, size_t names)
{
    GElf_Sym symbol;
    for (int index = 1; gelf_getsym(data, index, &symbol); index++) {
        const char *label = elf_strptr(program->elf, names, symbol.st_name);
        int type = GELF_ST_TYPE(symbol.st_info);
        GuestAddress address = program_from_linked(program, symbol.st_value, symbol.st_size);
        if (!label || !*label || type > STT_FUNC || symbol.st_shndx == SHN_UNDEF || address < 0)
            continue;
        bool is_from_c = label[0] == '_' && label[1] && label[1] != '_';
        PUSH(program->arena, &program->symbols,
             (GuestSymbol){label + is_from_c, label, address, (int)symbol.st_size,
                           names_code(program->elf, &symbol),
                           program->overlays.count && switches_overlays(label)});
    }
}

/* A symbol with a size holds just that. A label of code holds what follows it, up to the next. */
static void place_symbols(GuestProgram *program)
{
    EACH(index, &program->symbols) {
        const GuestSymbol *symbol = &program->symbols.items[index];
        for (int offset = 0; offset < symbol->size; offset++)
            program->symbol_at[symbol->address + offset] = symbol;
    }
    EACH(index, &program->symbols) {
        const GuestSymbol *symbol = &program->symbols.items[index];
        const GuestSymbol **holder = &program->symbol_at[symbol->address];
        if (symbol->is_code && (!*holder || (!(*holder)->size && symbol->name != symbol->label)))
            *holder = symbol;
    }
    for (GuestAddress address = 1; address < program->address_count; address++) {
        const GuestSymbol *before = program->symbol_at[address - 1];
        if (!program->symbol_at[address] && before && !before->size && program->use_at[address] &&
            program->use_at[address] == program->use_at[address - 1])
            program->symbol_at[address] = before;
    }
}

static void read_sections(GuestProgram *program)
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(program->elf, section)) != NULL;) {
        GElf_Shdr header;
        Elf_Data *data = elf_getdata(section, NULL);
        if (!data || !gelf_getshdr(section, &header))
            continue;
        if (header.sh_type == SHT_NOTE)
            read_notes(program, data);
        else if (header.sh_type == SHT_SYMTAB)
            read_symbols(program, data, header.sh_link);
        else if (header.sh_type == SHT_PROGBITS && is_named(program->elf, &header, DISK_SECTION))
            program->disk = (Source){program->file.name, data->d_buf, data->d_size};
    }
}

static bool read_segments(GuestProgram *program, const Source *file, int count)
{
    for (int index = 0; index < count; index++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(program->elf, index, &segment))
            return false;
        if (segment.p_type != PT_LOAD)
            continue;
        uint64_t overlay = segment.p_vaddr / ADDRESS_COUNT;
        segment.p_vaddr %= ADDRESS_COUNT;
        if (segment.p_offset + segment.p_filesz > file->size ||
            !image_can_hold(segment.p_paddr, segment.p_filesz) ||
            segment.p_vaddr + segment.p_memsz > ADDRESS_COUNT)
            return false;
        image_add(program->arena, &program->image, segment.p_paddr, file->text + segment.p_offset,
                  segment.p_filesz);
        if (program_overlay(program, overlay))
            program->overlays.items[overlay - 1].physical = (int)segment.p_paddr;
        if (!overlay)
            memset(program->use_at + segment.p_vaddr, segment.p_flags & PF_W ? USE_DATA : USE_FIXED,
                   segment.p_memsz);
    }
    return program->image.segments.count > 0;
}

const char *load_elf(GuestProgram *program, const Source *file)
{
    GElf_Ehdr header;
    elf_version(EV_CURRENT);
    program->elf = elf_memory(arena_copy(program->arena, file->text, file->size), file->size);
    if (!program->elf || !gelf_getehdr(program->elf, &header))
        return "this is not an ELF file, or its header is damaged";
    if (header.e_machine != EM_MC6809 || header.e_ident[EI_CLASS] != ELFCLASS32)
        return "this ELF file is not for the 6809";
    if (header.e_type != ET_EXEC)
        return "this is an object file; link it with cc6809 first";
    if (header.e_shoff + (uint64_t)header.e_shnum * header.e_shentsize > file->size)
        return "this ELF file is cut short";
    if (!read_overlays(program, file->size))
        return "this ELF file's overlays are damaged";
    if (header.e_entry >= ADDRESS_COUNT || !read_segments(program, file, header.e_phnum))
        return "this ELF file's segments are damaged";
    program->image.entry = header.e_entry;
    program->image.has_entry = true;
    read_sections(program);
    place_symbols(program);
    program->dwarf = dwarf_begin_elf(program->elf, DWARF_C_READ, NULL);
    program_read_lines(program);
    return NULL;
}
