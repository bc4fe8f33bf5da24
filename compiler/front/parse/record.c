/* Structs, unions and enums: their tags, their members and their layout. */
#include <assert.h>

#include "compiler/front/parse/parser.h"
#include "support/number.h"

typedef struct {
    Record *record;
    int next_bit; /* where the next member of a struct may start */
    int size;
    const Member *flexible;
} RecordLayout;

static Type *new_tagged_type(Parser *parser, TokenKind keyword, Name *tag, Place place)
{
    static const TypeKind kinds[] = {
        [TOKEN_STRUCT] = TYPE_STRUCT, [TOKEN_UNION] = TYPE_UNION, [TOKEN_ENUM] = TYPE_UINT};
    assert(keyword >= TOKEN_STRUCT && keyword <= TOKEN_ENUM);
    Type *type = NEW(parser->arena, Type);
    type->kind = kinds[keyword];
    type->record = new_record(parser);
    type->record->tag = tag;
    type->record->keyword = keyword;
    if (tag)
        bind_name(parser, BINDING_TAG, tag, place)->type = type;
    return type;
}

static void index_names(Parser *parser, Record *record, const Member *member, int *index,
                        Place place)
{
    if (!member->name) {
        assert(is_record(member->type));
        EACH(i, &member->type->record->members)
            index_names(parser, record, member->type->record->members.items[i], index, place);
        return;
    }
    if (member_index(record, member->name) >= 0)
        error_at(parser->unit, place, "duplicate member '%s'", member->name->text);
    map_put(parser->arena, &record->indexes, member->name->text, index);
}

static void add_member(Parser *parser, Record *record, Member *member, Place place)
{
    int *index = NEW(parser->arena, int);
    *index = record->members.count;
    index_names(parser, record, member, index, place);
    PUSH(parser->arena, &record->members, member);
    record->member_qualifiers |= deep_qualifiers(member->type);
    record->holds_pointers |= holds_pointers(member->type);
    record->holds_others |= holds_others(member->type);
    const Type *inner = innermost_element(member->type);
    if (is_record(inner) && inner->record->depth >= record->depth)
        record->depth = inner->record->depth + 1;
    if (record->depth > DEEPEST_NESTING)
        unit_fail(parser->unit, place, "nesting is deeper than the limit of %d", DEEPEST_NESTING);
}

static void lay_out(Parser *parser, RecordLayout *layout, Member *member, int bits, Place place)
{
    int start = layout->record->keyword == TOKEN_UNION ? 0 : layout->next_bit;
    if (!member->bit_width)
        start = (start + 7) / 8 * 8;
    member->offset = start / 8;
    member->bit_offset = start % 8;
    layout->next_bit = start + bits;
    layout->size = larger(layout->size, (layout->next_bit + 7) / 8);
    if (layout->size > LARGEST_OBJECT)
        unit_fail(parser->unit, place, "the struct is larger than the limit of %d bytes",
                  LARGEST_OBJECT);
}

static int parse_bit_width(Parser *parser, const Declarator *declarator)
{
    Place place = parser->token.place;
    const Type *type = declarator->type;
    int most = type->kind == TYPE_BOOL ? 1 : 8 * size_of(type);
    int least = declarator->name != NULL;
    int64_t width;
    if (!parse_integer_constant(parser, &width))
        return 1;
    if (!is_integer(type))
        error_at(parser->unit, place, "a bit-field cannot have the type '%s'",
                 spell_type(parser, type));
    else if (width < least || width > most)
        error_at(parser->unit, place, "the width of this bit-field must be from %d to %d", least,
                 most);
    else
        return (int)width;
    return 1;
}

static void check_standard_member(Parser *parser, const RecordLayout *layout, const Member *member,
                                  bool is_bit_field, Place place)
{
    if (layout->flexible)
        require_standard(parser->unit, C99, place, "a flexible array");
    if (layout->flexible && !layout->record->members.count)
        require_standard(parser->unit, NO_STANDARD, place, "a flexible array as the only member");
    if (!member->name && !is_bit_field)
        require_standard(parser->unit, C11, place, "a struct or union without a name as a member");
    if (is_bit_field && member->type->kind != TYPE_INT && member->type->kind != TYPE_UINT)
        require_standard(parser->unit, C99, place, "a bit-field that is no 'int'");
}

/* A record that is still to be defined might hold this one. */
static void refuse_foreseen(Parser *parser, Member *member, Place place)
{
    const Type *element = innermost_element(member->type);
    if (!is_record(element) || !element->record->is_foreseen)
        return;
    error_at(parser->unit, place, "a member cannot have the incomplete type '%s'",
             spell_type(parser, element));
    member->type = basic_type(TYPE_INT);
}

static void declare_member(Parser *parser, RecordLayout *layout, Declarator *declarator)
{
    Member *member = NEW(parser->arena, Member);
    *member = (Member){.name = declarator->name, .type = declarator->type};
    bool is_bit_field = accept_token(parser, TOKEN_COLON);
    if (is_bit_field)
        member->bit_width = parse_bit_width(parser, declarator);
    bool has_fewer_types = dialect_has(parser->unit, FEWER_TYPES) &&
                           !place_is_in_standard_header(parser->unit, declarator->place);
    if (is_bit_field && has_fewer_types) {
        if (!member->name)
            return;
        is_bit_field = false;
        member->bit_width = 0;
    }
    parse_attributes(parser, &declarator->attributes);
    refuse_storage(parser, &declarator->attributes, "a member");
    if (layout->flexible)
        error_at(parser->unit, declarator->place, "a member follows the flexible array '%s'",
                 layout->flexible->name->text);
    layout->flexible = NULL;
    if (member->name && member->type->kind == TYPE_ARRAY && !is_complete(member->type))
        layout->flexible = member;
    else if (!require_complete(parser, member->type, declarator->place, "a member"))
        member->type = basic_type(TYPE_INT);
    else
        refuse_foreseen(parser, member, declarator->place);
    check_standard_member(parser, layout, member, is_bit_field, declarator->place);
    int bits = is_bit_field ? member->bit_width : 8 * size_of(member->type);
    if (layout->flexible && has_fewer_types)
        bits = 8 * size_of(member->type->base);
    lay_out(parser, layout, member, bits, declarator->place);
    if (member->name || (!is_bit_field && is_record(member->type)))
        add_member(parser, layout->record, member, declarator->place);
}

static void parse_member_declaration(Parser *parser, RecordLayout *layout)
{
    if (!starts_specifiers(parser) && !is_at(parser, TOKEN_EXTENSION)) {
        syntax_error(parser, "the type of a member");
        return;
    }
    Specifiers specifiers = parse_specifiers(parser);
    if (specifiers.storage)
        error_at(parser->unit, specifiers.place, "a member cannot have a storage class");
    Declarator nameless = {.type = specifiers.type, .place = specifiers.place};
    if (accept_token(parser, TOKEN_SEMICOLON)) {
        if (is_record(specifiers.type) && !specifiers.type->record->tag)
            declare_member(parser, layout, &nameless);
        return;
    }
    do {
        Declarator declarator = nameless;
        if (!is_at(parser, TOKEN_COLON))
            declarator = parse_declarator(parser, &specifiers, NAME_REQUIRED);
        if (!parser->unit->is_muted)
            declare_member(parser, layout, &declarator);
    } while (accept_token(parser, TOKEN_COMMA));
    expect_token(parser, TOKEN_SEMICOLON);
}

static void parse_members(Parser *parser, Record *record)
{
    RecordLayout layout = {.record = record};
    int braces = parser->braces;
    while (!is_at(parser, TOKEN_CLOSE_BRACE) && !is_at(parser, TOKEN_END)) {
        if (is_at(parser, TOKEN_STATIC_ASSERT))
            parse_static_assertion(parser);
        else if (accept_token(parser, TOKEN_SEMICOLON))
            require_standard(parser->unit, NO_STANDARD, parser->previous.place,
                             "an extra ';' among members");
        else
            parse_member_declaration(parser, &layout);
        parser_recover(parser, braces);
    }
    if (!record->members.count)
        require_standard(parser->unit, NO_STANDARD, parser->token.place,
                         "a struct or union without members");
    record->size = layout.size;
}

/* As in GCC, an enum is unsigned unless it has a negative value, and a value may reach 65535. */
static void parse_enumerators(Parser *parser, Type *type)
{
    int64_t value = 0;
    int least = 0, most = 0;
    do {
        Place place = parser->token.place;
        Name *name = expect_name(parser);
        if (!name)
            return;
        skip_attributes(parser, "an enumerator");
        if (accept_token(parser, TOKEN_ASSIGN))
            parse_integer_constant(parser, &value);
        if (value < INT16_MIN || value > UINT16_MAX || (value > INT16_MAX && least < 0) ||
            (value < 0 && most > INT16_MAX)) {
            error_at(parser->unit, place, "the value of '%s' does not fit in the enum's 16 bits",
                     name->text);
            value = 0;
        }
        least = smaller(least, (int)value);
        most = larger(most, (int)value);
        if (value > INT16_MAX)
            require_standard(parser->unit, NO_STANDARD, place,
                             "an enumerator beyond the range of 'int'");
        NameBinding *binding = bind_name(parser, BINDING_ENUMERATOR, name, place);
        binding->type = basic_type(value > INT16_MAX ? TYPE_UINT : TYPE_INT);
        binding->value = (uint64_t)value;
        Member *member = NEW(parser->arena, Member);
        *member = (Member){.name = name, .offset = (int)value++};
        PUSH(parser->arena, &type->record->members, member);
    } while (accept_token(parser, TOKEN_COMMA) && !is_at(parser, TOKEN_CLOSE_BRACE));
    if (parser->previous.kind == TOKEN_COMMA)
        require_standard(parser->unit, C99, parser->previous.place,
                         "a ',' after the last enumerator");
    if (least < 0)
        type->kind = TYPE_INT;
}

/* To CMOC, an enumerator has the type of its value, or else that of the one before, and wraps. */
static void parse_typed_enumerators(Parser *parser)
{
    const Type *type = basic_type(TYPE_INT);
    int64_t value = 0;
    bool is_doubtful = false;
    do {
        Place place = parser->token.place;
        Name *name = expect_name(parser);
        if (!name)
            return;
        skip_attributes(parser, "an enumerator");
        if (accept_token(parser, TOKEN_ASSIGN)) {
            Expr *given = parse_conditional(parser);
            is_doubtful = !require_integer_constant(parser, uncut(given), &value);
            if (!is_doubtful)
                type = given->type;
        }
        NameBinding *binding = bind_name(parser, BINDING_ENUMERATOR, name, place);
        binding->type = type;
        binding->value = (uint64_t)value++;
        binding->is_doubtful = is_doubtful;
    } while (accept_token(parser, TOKEN_COMMA) && !is_at(parser, TOKEN_CLOSE_BRACE));
}

/* The type that a tag has already, unless this use of it makes a new one. */
static const Type *existing_type(Parser *parser, TokenKind keyword, const Name *tag, Place place)
{
    if (!tag)
        return NULL;
    const NameBinding *old = tag->tag;
    bool defines = is_at(parser, TOKEN_OPEN_BRACE);
    if (!old || (old->depth != parser->depth && (defines || is_at(parser, TOKEN_SEMICOLON))))
        return NULL;
    const Record *record = old->type->record;
    if (record->keyword != keyword)
        report_clash(parser, place, "another kind of type has the tag", tag, old->place);
    else if (defines && !record->is_foreseen && (record->is_complete || record->is_being_defined))
        report_clash(parser, place, "redefinition of", tag, old->place);
    else
        return old->type;
    return NULL;
}

/* To CMOC, an enum is a plain int, whatever its tag. */
static const Type *parse_enum_as_int(Parser *parser)
{
    if (accept_token(parser, TOKEN_OPEN_BRACE)) {
        if (!is_at(parser, TOKEN_CLOSE_BRACE))
            parse_typed_enumerators(parser);
        expect_token(parser, TOKEN_CLOSE_BRACE);
    }
    return basic_type(TYPE_INT);
}

const Type *parse_tagged_type(Parser *parser)
{
    TokenKind keyword = advance(parser).kind;
    skip_attributes(parser, "a type");
    Place place = parser->token.place;
    Name *tag = is_at(parser, TOKEN_OPEN_BRACE) ? NULL : expect_name(parser);
    if (keyword == TOKEN_ENUM && dialect_has(parser->unit, FEWER_TYPES))
        return parse_enum_as_int(parser);
    Type *type = (Type *)existing_type(parser, keyword, tag, place);
    if (!type)
        type = new_tagged_type(parser, keyword, tag, place);
    if (keyword == TOKEN_ENUM && !is_at(parser, TOKEN_OPEN_BRACE) && !type->record->is_complete)
        require_standard(parser->unit, NO_STANDARD, place,
                         "an enum to be named before it is defined");
    if (!accept_token(parser, TOKEN_OPEN_BRACE))
        return type;
    *type->record = (Record){.tag = tag, .keyword = keyword, .is_being_defined = true};
    if (keyword == TOKEN_ENUM)
        parse_enumerators(parser, type);
    else
        parse_members(parser, type->record);
    type->record->is_complete = true;
    expect_token(parser, TOKEN_CLOSE_BRACE);
    return type;
}
