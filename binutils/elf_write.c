/* Writes objects and executables through libelf, which lays out the file and swaps the bytes.
 * The object's section N is the file's section N + 1; the tables come after them. */
#include <assert.h>
#include <errno.h>
#include <libelf.h>
#include <string.h>

#include "binutils/elf_layout.h"
#include "binutils/object.h"

typedef struct {
    Arena *arena;
    Elf *elf;
    const Object *object;
    const Executable *executable; /* or NULL */
    Buffer section_names, symbol_names;
    VECTOR(Elf32_Sym) symbols;
} ElfWriter;

static Elf32_Word add_name(Buffer *names, const char *name)
{
    size_t offset = names->size;
    buffer_add(names, name, strlen(name) + 1);
    return (Elf32_Word)offset;
}

/* Returns the new section's index. */
static Elf32_Word add_section(ElfWriter *writer, const char *name, Elf32_Shdr header, Elf_Data data)
{
    Elf_Scn *section = elf_newscn(writer->elf);
    header.sh_name = add_name(&writer->section_names, name);
    data.d_version = EV_CURRENT;
    data.d_align = data.d_type == ELF_T_BYTE ? 1 : sizeof(Elf32_Word);
    *elf_newdata(section) = data;
    *elf32_getshdr(section) = header;
    return (Elf32_Word)elf_ndxscn(section);
}

static Elf_Data plain_bytes(const void *bytes, size_t size)
{
    return (Elf_Data){.d_buf = (void *)bytes, .d_size = size, .d_type = ELF_T_BYTE};
}

static Elf32_Word section_flags(SectionKind kind)
{
    return (kind != SECTION_DEBUG) * SHF_ALLOC | section_kinds[kind].is_writable * SHF_WRITE |
           section_kinds[kind].is_code * SHF_EXECINSTR;
}

static Elf32_Word segment_flags(SectionKind kind)
{
    return PF_R | section_kinds[kind].is_writable * PF_W | section_kinds[kind].is_code * PF_X;
}

static void add_contents(ElfWriter *writer, const ObjectSection *section)
{
    Elf32_Shdr header = {
        .sh_type = section->bytes ? SHT_PROGBITS : SHT_NOBITS,
        .sh_flags = section_flags(section->kind),
        .sh_addr = (Elf32_Addr)section->address,
        .sh_addralign = (Elf32_Word)section->alignment,
    };
    Elf32_Word index = add_section(writer, section->name, header,
                                   plain_bytes(section->bytes, (size_t)section->size));
    assert(index == (Elf32_Word)section->index + 1);
}

static int symbol_type(const ObjectSymbol *symbol)
{
    if (symbol->is_function)
        return STT_FUNC;
    if (!*symbol->name)
        return STT_SECTION;
    if (symbol->section && !section_kinds[symbol->section->kind].is_code)
        return STT_OBJECT;
    return STT_NOTYPE;
}

static Elf32_Section section_index_of(const ObjectSymbol *symbol)
{
    if (symbol->section)
        return (Elf32_Section)(symbol->section->index + 1);
    return symbol->is_defined ? SHN_ABS : SHN_UNDEF;
}

static void add_symbol(ElfWriter *writer, ObjectSymbol *symbol)
{
    static const int bindings[] = {STB_LOCAL, STB_GLOBAL, STB_WEAK};
    Elf32_Sym entry = {
        .st_value = (Elf32_Addr)symbol->value,
        .st_size = (Elf32_Word)symbol->size,
        .st_info = ELF32_ST_INFO(bindings[symbol->binding], symbol_type(symbol)),
        .st_shndx = section_index_of(symbol),
    };
    if (*symbol->name)
        entry.st_name = add_name(&writer->symbol_names, symbol->name);
    if (symbol->section && writer->executable)
        entry.st_value += (Elf32_Addr)symbol->section->address;
    symbol->index = writer->symbols.count;
    PUSH(writer->arena, &writer->symbols, entry);
}

static void add_symbols_bound(ElfWriter *writer, bool locally)
{
    EACH(i, &writer->object->symbols) {
        ObjectSymbol *symbol = writer->object->symbols.items[i];
        if ((symbol->binding == BINDING_LOCAL) == locally)
            add_symbol(writer, symbol);
    }
}

static Elf32_Word add_symbol_table(ElfWriter *writer)
{
    PUSH(writer->arena, &writer->symbols, (Elf32_Sym){0});
    if (!writer->executable)
        EACH(i, &writer->object->sections)
            add_symbol(writer, &writer->object->sections.items[i]->start);
    add_symbols_bound(writer, true);
    Elf32_Shdr header = {.sh_type = SHT_SYMTAB, .sh_info = (Elf32_Word)writer->symbols.count};
    add_symbols_bound(writer, false);

    header.sh_link =
        add_section(writer, ".strtab", (Elf32_Shdr){.sh_type = SHT_STRTAB},
                    plain_bytes(writer->symbol_names.bytes, writer->symbol_names.size));
    Elf_Data data = {.d_buf = writer->symbols.items,
                     .d_size = sizeof(Elf32_Sym) * (size_t)writer->symbols.count,
                     .d_type = ELF_T_SYM};
    return add_section(writer, ".symtab", header, data);
}

static void add_relocations(ElfWriter *writer, const ObjectSection *section,
                            Elf32_Word symbol_table)
{
    Elf32_Rela *entries = NEW_ARRAY(writer->arena, Elf32_Rela, section->relocations.count);
    EACH(i, &section->relocations) {
        const Relocation *relocation = &section->relocations.items[i];
        assert(relocation->offset + relocation_width(relocation->type) <= section->size);
        assert(!relocation->symbol || relocation->symbol->object == section->object);
        unsigned symbol = relocation->symbol ? (unsigned)relocation->symbol->index : 0;
        entries[i] = (Elf32_Rela){(Elf32_Addr)relocation->offset,
                                  ELF32_R_INFO(symbol, relocation->type), relocation->addend};
    }
    Elf32_Shdr header = {.sh_type = SHT_RELA,
                         .sh_flags = SHF_INFO_LINK,
                         .sh_link = symbol_table,
                         .sh_info = (Elf32_Word)section->index + 1};
    Elf_Data data = {.d_buf = entries,
                     .d_size = sizeof *entries * (size_t)section->relocations.count,
                     .d_type = ELF_T_RELA};
    add_section(writer, arena_printf(writer->arena, ".rela%s", section->name), header, data);
}

static Elf_Data header_bytes(ElfWriter *writer)
{
    AssemblyFacts facts = writer->object->assembly;
    Target target = writer->object->target;
    Buffer bytes = buffer_new(writer->arena);
    buffer_add_byte(&bytes, OBJECT_VERSION);
    buffer_add_byte(&bytes, facts.is_described * FACT_IS_DESCRIBED |
                                facts.has_compiled_code * FACT_HAS_COMPILED_CODE |
                                facts.needs_zero_dp * FACT_NEEDS_ZERO_DP |
                                facts.takes_code_address * FACT_TAKES_CODE_ADDRESS |
                                facts.exports_names * FACT_EXPORTS_NAMES);
    buffer_add_byte(&bytes, target.machine ? target.machine->number : FOR_ANY);
    buffer_add_byte(&bytes, target.processor ? target.processor->number : FOR_ANY);
    buffer_add_byte(&bytes, target.convention ? target.convention->number : FOR_ANY);
    assert(bytes.size == HEADER_SIZE);
    return plain_bytes(bytes.bytes, bytes.size);
}

static Elf_Data declared_bytes(ElfWriter *writer)
{
    Buffer bytes = buffer_new(writer->arena);
    EACH(i, &writer->object->symbols) {
        const ObjectSymbol *symbol = writer->object->symbols.items[i];
        const Declared *declared = &symbol->declared;
        if (!declared->kind)
            continue;
        const int fields[DECLARED_FIELD_COUNT] = {symbol->index, (int)declared->kind,
                                                  declared->size, declared->is_tentative,
                                                  declared->where.line};
        for (int field = 0; field < DECLARED_FIELD_COUNT; field++) {
            buffer_add_word(&bytes, (unsigned)fields[field] >> 16);
            buffer_add_word(&bytes, (unsigned)fields[field]);
        }
        add_name(&bytes, declared->where.source ? declared->where.source->name : "");
    }
    return plain_bytes(bytes.bytes, bytes.size);
}

static void add_object_tables(ElfWriter *writer, Elf32_Word symbol_table)
{
    const Object *object = writer->object;
    Elf32_Shdr unloaded = {.sh_type = SHT_PROGBITS};
    EACH(i, &object->sections)
        if (object->sections.items[i]->relocations.count)
            add_relocations(writer, object->sections.items[i], symbol_table);
    add_section(writer, VERSION_SECTION, unloaded, header_bytes(writer));
    add_section(writer, DECLARED_SECTION, unloaded, declared_bytes(writer));
    if (object->ir)
        add_section(writer, IR_SECTION, unloaded, plain_bytes(object->ir, strlen(object->ir) + 1));
}

static void add_machine_note(ElfWriter *writer)
{
    const unsigned header[] = {sizeof MACHINE_NOTE_OWNER, 2 * NOTE_WORD_COUNT, MACHINE_NOTE_TYPE};
    Buffer note = buffer_new(writer->arena);
    for (int i = 0; i < COUNT_OF(header); i++) {
        buffer_add_word(&note, 0);
        buffer_add_word(&note, header[i]);
    }
    buffer_add_string(&note, MACHINE_NOTE_OWNER);
    do
        buffer_add_byte(&note, 0);
    while (note.size % 4);
    for (int i = 0; i < NOTE_WORD_COUNT; i++)
        buffer_add_word(&note, writer->executable->note[i]);
    while (note.size % 4)
        buffer_add_byte(&note, 0);
    add_section(writer, ".note.cc6809", (Elf32_Shdr){.sh_type = SHT_NOTE, .sh_addralign = 4},
                plain_bytes(note.bytes, note.size));
}

static Elf32_Word add_section_names(ElfWriter *writer)
{
    Elf32_Word index =
        add_section(writer, ".shstrtab", (Elf32_Shdr){.sh_type = SHT_STRTAB}, plain_bytes("", 0));
    Elf_Data *data = elf_getdata(elf_getscn(writer->elf, index), NULL);
    data->d_buf = writer->section_names.bytes;
    data->d_size = writer->section_names.size;
    return index;
}

static bool is_segment(const ObjectSection *section)
{
    return section->kind != SECTION_DEBUG && section->physical_address != NOT_LOADED;
}

/* Each loaded section is a segment. Its place in the file is known once libelf has laid that out.
 */
static bool add_segments(ElfWriter *writer)
{
    const SectionVector *sections = &writer->object->sections;
    size_t count = 0;
    EACH(i, sections)
        count += is_segment(sections->items[i]);
    Elf32_Phdr *segment = elf32_newphdr(writer->elf, count);
    if (elf_update(writer->elf, ELF_C_NULL) < 0)
        return false;
    EACH(i, sections) {
        const ObjectSection *section = sections->items[i];
        if (is_segment(section))
            *segment++ = (Elf32_Phdr){
                .p_type = PT_LOAD,
                .p_offset = elf32_getshdr(elf_getscn(writer->elf, (size_t)i + 1))->sh_offset,
                .p_vaddr = (Elf32_Addr)section->address,
                .p_paddr = (Elf32_Addr)section->physical_address,
                .p_filesz = section->bytes ? (Elf32_Word)section->size : 0,
                .p_memsz = (Elf32_Word)section->size,
                .p_flags = segment_flags(section->kind),
                .p_align = 1,
            };
    }
    return true;
}

/* Returns the size of the file, or a negative number. */
static int64_t write_elf(ElfWriter *writer)
{
    Elf32_Ehdr *header = elf32_newehdr(writer->elf);
    if (!header)
        return -1;
    header->e_ident[EI_DATA] = ELFDATA2MSB;
    header->e_type = ET_REL;
    header->e_machine = EM_MC6809;
    header->e_version = EV_CURRENT;
    header->e_flags = EF_MC6809;
    if (writer->executable) {
        header->e_type = ET_EXEC;
        header->e_entry = (Elf32_Addr)writer->executable->entry;
    }

    buffer_add_byte(&writer->section_names, 0);
    buffer_add_byte(&writer->symbol_names, 0);
    EACH(i, &writer->object->sections)
        add_contents(writer, writer->object->sections.items[i]);
    Elf32_Word symbol_table = add_symbol_table(writer);
    if (writer->executable)
        add_machine_note(writer);
    else
        add_object_tables(writer, symbol_table);
    header->e_shstrndx = (Elf32_Half)add_section_names(writer);
    if (writer->executable && !add_segments(writer))
        return -1;
    return elf_update(writer->elf, ELF_C_WRITE);
}

static bool read_back(FILE *file, size_t size, Buffer *out)
{
    char *bytes = arena_allocate(out->arena, size);
    if (fseek(file, 0, SEEK_SET) != 0 || fread(bytes, size, 1, file) != 1)
        return false;
    buffer_add(out, bytes, size);
    return true;
}

/* libelf writes only to a file, so the bytes pass through a temporary one. */
static bool encode(Diagnostics *diagnostics, const Object *object, const Executable *executable,
                   Buffer *out)
{
    FILE *file = tmpfile();
    if (!file)
        return report_error(diagnostics, NOWHERE, "cannot make a temporary file: %s",
                            strerror(errno));
    elf_version(EV_CURRENT);
    ElfWriter writer = {.arena = out->arena,
                        .elf = elf_begin(fileno(file), ELF_C_WRITE, NULL),
                        .object = object,
                        .executable = executable,
                        .section_names = buffer_new(out->arena),
                        .symbol_names = buffer_new(out->arena)};
    int64_t size = write_elf(&writer);
    bool done = size > 0 && read_back(file, (size_t)size, out);
    if (!done)
        report_error(diagnostics, NOWHERE, "cannot write a temporary ELF file: %s", elf_errmsg(-1));
    elf_end(writer.elf);
    fclose(file);
    return done;
}

bool object_encode(Diagnostics *diagnostics, const Object *object, Buffer *out)
{
    return encode(diagnostics, object, NULL, out);
}

bool executable_encode(Diagnostics *diagnostics, const Executable *executable, Buffer *out)
{
    return encode(diagnostics, &executable->contents, executable, out);
}
