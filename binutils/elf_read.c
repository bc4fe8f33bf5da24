/* Reads objects through libelf. Every index and offset is checked here, so
 * that the linker can trust what it is given. */
#include <gelf.h>
#include <string.h>

#include "binutils/elf_layout.h"
#include "binutils/object.h"
#include "support/number.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Elf *elf;
    Object *object;
    size_t section_count;
    ObjectSection **sections;   /* by their index in the file; NULL for tables */
    ObjectSymbolVector symbols; /* likewise */
    const Elf_Data *declared;   /* or NULL */
    int version;
} ElfReader;

static bool refuse(const ElfReader *reader, const char *reason)
{
    return report_error(reader->diagnostics, NOWHERE, "'%s' %s", reader->object->name, reason);
}

static bool damaged(const ElfReader *reader, const char *part)
{
    return refuse(reader, arena_printf(reader->arena, "is damaged: it has a bad %s", part));
}

static bool check_header(const ElfReader *reader)
{
    GElf_Ehdr header;
    if (elf_kind(reader->elf) != ELF_K_ELF || !gelf_getehdr(reader->elf, &header))
        return refuse(reader, "is not an ELF object; make it from its source with cc6809 -c");
    if (header.e_machine != EM_MC6809 || header.e_ident[EI_CLASS] != ELFCLASS32)
        return refuse(reader, "is for another processor; make it from its source with cc6809 -c");
    if (header.e_type != ET_REL)
        return refuse(reader, "is a linked program, not an object");
    return true;
}

static bool add_section(ElfReader *reader, size_t index, const char *name, const GElf_Shdr *header,
                        const Elf_Data *data)
{
    SectionKind kind = section_kind_of(name);
    bool has_bytes = header->sh_type == SHT_PROGBITS;
    if (!has_bytes && kind != SECTION_DIRECT && kind != SECTION_ABSOLUTE)
        kind = SECTION_BSS;
    GElf_Addr address = 0;
    if (kind == SECTION_ABSOLUTE)
        address = header->sh_addr;
    if ((kind != SECTION_DEBUG && address + header->sh_size > ADDRESS_SPACE) ||
        header->sh_addralign > ADDRESS_SPACE || (has_bytes && !section_kinds[kind].has_bytes))
        return damaged(reader, "section");

    ObjectSection *section = object_add_section(reader->arena, reader->object, name, kind);
    section->size = (int)header->sh_size;
    section->alignment = larger((int)header->sh_addralign, 1);
    section->address = section->physical_address = (int)address;
    if (has_bytes)
        section->bytes = arena_copy(reader->arena, data->d_buf, data->d_size);
    reader->sections[index] = section;
    return true;
}

static AssemblyFacts facts_in(int bits)
{
    return (AssemblyFacts){
        .is_described = bits & FACT_IS_DESCRIBED,
        .has_compiled_code = bits & FACT_HAS_COMPILED_CODE,
        .needs_zero_dp = bits & FACT_NEEDS_ZERO_DP,
        .takes_code_address = bits & FACT_TAKES_CODE_ADDRESS,
        .exports_names = bits & FACT_EXPORTS_NAMES,
    };
}

static bool read_header(ElfReader *reader, const Elf_Data *data)
{
    if (!data || !((const uint8_t *)data->d_buf)[HEADER_VERSION])
        return refuse(reader, "is cut short, or was not made by cc6809");
    const uint8_t *header = data->d_buf;
    reader->version = header[HEADER_VERSION];
    if (reader->version > OBJECT_VERSION)
        return refuse(reader, "was made by a newer cc6809");
    if (reader->version == 1)
        return true;
    if (data->d_size < HEADER_SIZE)
        return damaged(reader, "header");
    Target *target = &reader->object->target;
    reader->object->assembly = facts_in(header[HEADER_FACTS]);
    target->machine = machine_numbered(header[HEADER_MACHINE]);
    target->processor = processor_numbered(header[HEADER_PROCESSOR]);
    target->convention = convention_numbered(header[HEADER_CONVENTION]);
    if (!target->machine && header[HEADER_MACHINE] != FOR_ANY)
        return refuse(reader, "is for a machine that this cc6809 does not know");
    if (!target->processor && header[HEADER_PROCESSOR] != FOR_ANY)
        return refuse(reader, "is for a processor that this cc6809 does not know");
    if (!target->convention && header[HEADER_CONVENTION] != FOR_ANY)
        return refuse(reader, "has a calling convention that this cc6809 does not know");
    return true;
}

static bool read_sections(ElfReader *reader)
{
    size_t names;
    if (elf_getshdrnum(reader->elf, &reader->section_count) ||
        elf_getshdrstrndx(reader->elf, &names))
        return damaged(reader, "header");
    reader->sections = NEW_ARRAY(reader->arena, ObjectSection *, reader->section_count);
    const Elf_Data *own_header = NULL;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header))
            return damaged(reader, "section");
        const char *name = elf_strptr(reader->elf, names, header.sh_name);
        const Elf_Data *data = elf_getdata(section, NULL);
        if (!name || !data || data->d_size != header.sh_size)
            return damaged(reader, "section");
        bool has_bytes = header.sh_type == SHT_PROGBITS && data->d_size;
        if (has_bytes && strcmp(name, VERSION_SECTION) == 0)
            own_header = data;
        else if (has_bytes && strcmp(name, IR_SECTION) == 0)
            reader->object->ir = arena_copy(reader->arena, data->d_buf, data->d_size);
        else if (header.sh_type == SHT_PROGBITS && strcmp(name, DECLARED_SECTION) == 0)
            reader->declared = data;
        else if ((header.sh_type == SHT_PROGBITS || header.sh_type == SHT_NOBITS) &&
                 !add_section(reader, elf_ndxscn(section), arena_string(reader->arena, name),
                              &header, data))
            return false;
    }
    return read_header(reader, own_header);
}

static ObjectSection *section_at(const ElfReader *reader, size_t index)
{
    return index < reader->section_count ? reader->sections[index] : NULL;
}

static Binding binding_in(const GElf_Sym *entry)
{
    switch (GELF_ST_BIND(entry->st_info)) {
    case STB_LOCAL:
        return BINDING_LOCAL;
    case STB_WEAK:
        return BINDING_WEAK;
    default:
        return BINDING_GLOBAL;
    }
}

/* Whether the symbol is in a section, is a number, or may be defined by another object. */
static bool has_place(const ObjectSymbol *symbol, const GElf_Sym *entry)
{
    if (!symbol->is_defined)
        return symbol->binding != BINDING_LOCAL;
    return symbol->section || entry->st_shndx == SHN_ABS;
}

/* Returns NULL if the entry makes no sense. */
static ObjectSymbol *read_symbol(ElfReader *reader, const GElf_Sym *entry, const char *name)
{
    if (!name)
        return NULL;
    ObjectSection *section = section_at(reader, entry->st_shndx);
    if (GELF_ST_TYPE(entry->st_info) == STT_SECTION)
        return section ? &section->start : NULL;
    ObjectSymbol symbol = {
        .name = arena_string(reader->arena, name),
        .binding = binding_in(entry),
        .is_defined = entry->st_shndx != SHN_UNDEF,
        .is_function = section && GELF_ST_TYPE(entry->st_info) == STT_FUNC,
        .section = section,
        .value = (int32_t)entry->st_value,
        .size = (int32_t)entry->st_size,
    };
    bool is_near =
        !section || (symbol.value >= -ADDRESS_SPACE && symbol.value <= 2 * ADDRESS_SPACE);
    if (!*name || !has_place(&symbol, entry) || !is_near || entry->st_size > ADDRESS_SPACE)
        return NULL;
    return object_add_symbol(reader->arena, reader->object, symbol);
}

static bool read_symbols(ElfReader *reader, const GElf_Shdr *header, Elf_Data *data)
{
    GElf_Sym entry;
    PUSH(reader->arena, &reader->symbols, NULL);
    for (int i = 1; gelf_getsym(data, i, &entry); i++) {
        const char *name = elf_strptr(reader->elf, header->sh_link, entry.st_name);
        ObjectSymbol *symbol = read_symbol(reader, &entry, name);
        if (!symbol)
            return damaged(reader, "symbol");
        PUSH(reader->arena, &reader->symbols, symbol);
    }
    return true;
}

static bool read_relocations(ElfReader *reader, const GElf_Shdr *header, Elf_Data *data)
{
    ObjectSection *section = section_at(reader, header->sh_info);
    GElf_Rela entry;
    for (int i = 0; gelf_getrela(data, i, &entry); i++) {
        RelocationType type = (RelocationType)GELF_R_TYPE(entry.r_info);
        size_t symbol = GELF_R_SYM(entry.r_info);
        int width = relocation_width(type);
        if (!section || width < 0 || (width && !section->bytes) ||
            entry.r_offset + (unsigned)width > (unsigned)section->size ||
            symbol >= (size_t)reader->symbols.count)
            return damaged(reader, "relocation");
        PUSH(reader->arena, &section->relocations,
             (Relocation){type, (int)entry.r_offset, reader->symbols.items[symbol],
                          (int)entry.r_addend});
    }
    return true;
}

/* Returns the end of the record, or NULL if it makes no sense. */
static const char *read_declared(ElfReader *reader, const char *at, const char *end)
{
    uint32_t fields[DECLARED_FIELD_COUNT] = {0};
    const char *file = at + sizeof fields;
    if (end - at <= (int)sizeof fields || !memchr(file, 0, (size_t)(end - file)))
        return NULL;
    for (size_t i = 0; i < sizeof fields; i++)
        fields[i / 4] = fields[i / 4] << 8 | (uint8_t)at[i];
    uint32_t index = fields[DECLARED_FIELD_SYMBOL];
    if (!index || index >= (uint32_t)reader->symbols.count ||
        fields[DECLARED_FIELD_KIND] >= DECLARED_KIND_COUNT ||
        fields[DECLARED_FIELD_SIZE] > ADDRESS_SPACE || fields[DECLARED_FIELD_LINE] > INT32_MAX)
        return NULL;
    Declared *declared = &reader->symbols.items[index]->declared;
    *declared = (Declared){
        .kind = (DeclaredKind)fields[DECLARED_FIELD_KIND],
        .size = (int)fields[DECLARED_FIELD_SIZE],
        .is_tentative = fields[DECLARED_FIELD_IS_TENTATIVE],
    };
    if (*file)
        declared->where = location_of_file(reader->arena, arena_string(reader->arena, file),
                                           (int)fields[DECLARED_FIELD_LINE]);
    return file + strlen(file) + 1;
}

static bool read_declarations(ElfReader *reader)
{
    if (!reader->declared || !reader->declared->d_size)
        return true;
    const char *at = reader->declared->d_buf, *end = at + reader->declared->d_size;
    while (at && at < end)
        at = read_declared(reader, at, end);
    return at || damaged(reader, "declaration");
}

static bool read_tables(ElfReader *reader, GElf_Word type,
                        bool (*read_table)(ElfReader *, const GElf_Shdr *, Elf_Data *))
{
    for (Elf_Scn *section = NULL; (section = elf_nextscn(reader->elf, section));) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) && header.sh_type == type &&
            !read_table(reader, &header, elf_getdata(section, NULL)))
            return false;
    }
    return true;
}

/* libelf wants memory that is aligned, and that it may write. */
static Elf *open_copy(Arena *arena, const void *bytes, size_t size)
{
    elf_version(EV_CURRENT);
    return elf_memory(arena_copy(arena, bytes, size), size);
}

/* An object of version 1 does not say whether it names stdin, so it is taken to. */
static void migrate(const ElfReader *reader)
{
    reader->object->target.convention = STANDARD_CONVENTION;
    object_add_symbol(reader->arena, reader->object,
                      (ObjectSymbol){"___stdin", .binding = BINDING_GLOBAL});
}

Object *object_decode(Arena *arena, Diagnostics *diagnostics, const Source *file)
{
    Arena *scratch = arena_new();
    ElfReader reader = {.arena = arena,
                        .diagnostics = diagnostics,
                        .elf = open_copy(scratch, file->text, file->size),
                        .object = object_new(arena, file->name)};
    bool done = check_header(&reader) && read_sections(&reader) &&
                read_tables(&reader, SHT_SYMTAB, read_symbols) && read_declarations(&reader) &&
                read_tables(&reader, SHT_RELA, read_relocations);
    elf_end(reader.elf);
    arena_free(scratch);
    if (done && reader.version == 1)
        migrate(&reader);
    return done ? reader.object : NULL;
}
