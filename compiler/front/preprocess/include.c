/* #include and #embed: naming a file, finding it, and reading it. */
#include <dirent.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "compiler/front/preprocess/preprocessor.h"
#include "formats/pack.h"
#include "support/file.h"
#include "support/number.h"

enum { BYTES_A_TOKEN = 8 }; /* what reading a file again counts against the limit on tokens */

typedef struct {
    const char *name; /* NULL if the tokens name no file */
    bool is_angled;
    Place place;
    TokenVector rest; /* what follows the name */
    const char *path; /* once it is found */
    bool is_system;
} FileRequest;

static const struct {
    const char *header, *feature;
} refused_headers[] = {
    {"complex.h", "complex numbers"},
    {"stdatomic.h", "atomics"},
    {"threads.h", "threads"},
};

static FileRequest request_from(Preprocessor *preprocessor, TokenVector tokens, Place place)
{
    Arena *arena = preprocessor->unit->arena;
    if (tokens.count && tokens.items[0].name)
        tokens = expand_tokens(preprocessor, tokens);
    FileRequest request = {.place = tokens.count ? tokens.items[0].place : place};
    const Token *first = tokens.items;
    int last = 0;
    if (tokens.count && first->kind == TOKEN_STRING && first->text[0] == '"') {
        request.name = arena_copy(arena, first->text + 1, (size_t)first->length - 2);
    } else if (tokens.count && first->kind == TOKEN_LESS) {
        while (last < tokens.count && tokens.items[last].kind != TOKEN_GREATER)
            last++;
        if (last < tokens.count)
            request.name = spell_tokens(arena, first + 1, last - 1);
        request.is_angled = true;
    }
    if (request.name)
        request.rest = (TokenVector){tokens.items + last + 1, tokens.count - last - 1, 0};
    else
        error_at(preprocessor->unit, request.place, "expected \"FILE\" or <FILE>");
    return request;
}

static FileRequest read_request(Preprocessor *preprocessor, const Token *directive)
{
    Token token;
    if (!lexer_read_header_name(&current_file(preprocessor)->lexer, &token))
        return request_from(preprocessor, read_line(preprocessor), directive->place);
    size_t marks = token.text[0] == '<' || token.text[0] == '"';
    return (FileRequest){.name = arena_copy(preprocessor->unit->arena, token.text + marks,
                                            (size_t)token.length - 2 * marks),
                         .is_angled = token.text[0] == '<',
                         .place = token.place,
                         .rest = read_line(preprocessor)};
}

static bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Of the files whose names differ from that of `path` only in letter case, the first in order. */
static const char *path_in_any_case(Arena *arena, const char *path)
{
    const char *name = path_name(path), *best = NULL;
    const char *folder = arena_copy(arena, path, (size_t)(name - path));
    DIR *entries = opendir(*folder ? folder : ".");
    if (!entries)
        return NULL;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (strcasecmp(entry->d_name, name) != 0)
            continue;
        const char *other = arena_printf(arena, "%s%s", folder, entry->d_name);
        if (is_regular_file(other) && (!best || strcmp(other, best) < 0))
            best = other;
    }
    closedir(entries);
    return best;
}

static bool find_in(Arena *arena, FileRequest *request, const char *folder, bool in_any_case)
{
    bool needs_slash = *folder && folder[strlen(folder) - 1] != '/';
    const char *path = arena_printf(arena, "%s%s%s", folder, needs_slash ? "/" : "", request->name);
    request->path = NULL;
    if (is_regular_file(path))
        request->path = path;
    else if (in_any_case)
        request->path = path_in_any_case(arena, path);
    return request->path;
}

static bool find_file(Preprocessor *preprocessor, FileRequest *request, bool in_any_case)
{
    Arena *arena = preprocessor->unit->scratch;
    const FrontOptions *options = preprocessor->unit->options;
    const Lexer *lexer = &current_file(preprocessor)->lexer;
    if (request->name[0] == '/')
        return find_in(arena, request, "", in_any_case);
    const char *includer = lexer->text->source->name;
    const char *beside = arena_copy(arena, includer, (size_t)(path_name(includer) - includer));
    if (!request->is_angled && find_in(arena, request, beside, in_any_case)) {
        request->is_system = lexer->place.origin && lexer->place.origin->is_system;
        return true;
    }
    EACH(i, &options->quote_paths)
        if (!request->is_angled &&
            find_in(arena, request, options->quote_paths.items[i], in_any_case))
            return true;
    EACH(i, &options->include_paths)
        if (find_in(arena, request, options->include_paths.items[i], in_any_case))
            return true;
    request->is_system = true;
    EACH(i, &options->system_paths)
        if (find_in(arena, request, options->system_paths.items[i], in_any_case))
            return true;
    request->is_system = false;
    return false;
}

static _Noreturn void fail_to_find(Preprocessor *preprocessor, FileRequest *request)
{
    Unit *unit = preprocessor->unit;
    for (int i = 0; i < COUNT_OF(refused_headers); i++)
        if (strcmp(request->name, refused_headers[i].header) == 0)
            unit_fail(unit, request->place, "%s are not supported", refused_headers[i].feature);
    if (find_file(preprocessor, request, true))
        unit_fail(unit, request->place, "'%s' file not found; '%s' differs in letter case",
                  request->name, request->path);
    if (strcmp(request->name, "cmoc.h") == 0 || strcmp(request->name, "coco.h") == 0)
        unit_fail(unit, request->place,
                  "'%s' is CMOC's; include the standard headers and <colorlib.h> instead",
                  request->name);
    unit_fail(unit, request->place, "'%s' file not found", request->name);
}

Header *header_at(Preprocessor *preprocessor, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NEW(preprocessor->unit->arena, Header);
    uint64_t key[] = {status.st_dev, status.st_ino};
    Header *header = map_get_bytes(&preprocessor->headers, key, sizeof key);
    if (!header) {
        header = NEW(preprocessor->unit->arena, Header);
        map_put_bytes(preprocessor->unit->arena, &preprocessor->headers, key, sizeof key, header);
    }
    return header;
}

/* For -MG. Nothing says where such a file will be, so it is listed as it is named. */
static bool list_if_missing(Preprocessor *preprocessor, FileRequest request)
{
    Unit *unit = preprocessor->unit;
    if (!unit->options->takes_missing_files ||
        find_file(preprocessor, &request, dialect_has(unit, FILE_NAMES_IN_ANY_CASE)))
        return false;
    const Origin *includer = current_file(preprocessor)->lexer.place.origin;
    bool is_system = request.is_angled || (includer && includer->is_system);
    if (unit->dependencies)
        PUSH(unit->arena, unit->dependencies, (Dependency){request.name, is_system});
    return true;
}

/* Finds the file or fails, and lists it as a dependency. */
static Header *require_file(Preprocessor *preprocessor, FileRequest *request)
{
    Unit *unit = preprocessor->unit;
    if (!find_file(preprocessor, request, dialect_has(unit, FILE_NAMES_IN_ANY_CASE)))
        fail_to_find(preprocessor, request);
    Header *header = header_at(preprocessor, request->path);
    if (!header->is_listed && unit->dependencies)
        PUSH(unit->arena, unit->dependencies,
             (Dependency){arena_string(unit->arena, request->path), request->is_system});
    header->is_listed = true;
    return header;
}

void include_file(Preprocessor *preprocessor, const Token *directive)
{
    Unit *unit = preprocessor->unit;
    FileRequest request = read_request(preprocessor, directive);
    if (!request.name)
        return;
    if (request.rest.count)
        warn_at(unit, WARN_EXTRA_TOKENS, request.rest.items[0].place,
                "extra tokens at the end of #include");
    if (list_if_missing(preprocessor, request))
        return;
    Header *header = require_file(preprocessor, &request);
    if (header->is_once || (header->guard && header->guard->macro))
        return;
    if (preprocessor->files.count > DEEPEST_INCLUDE)
        unit_fail(unit, request.place, "#include is nested deeper than the limit of %d",
                  DEEPEST_INCLUDE);
    if (!header->text) {
        const Source *source = file_read_text(unit->arena, unit->diagnostics,
                                              place_in_file(request.place).location, request.path);
        if (!source)
            unit_abandon(unit);
        header->text = splice_text(unit, source);
    }
    spend_tokens(preprocessor, (int)(header->text->source->size / BYTES_A_TOKEN) + 100,
                 request.place);
    Origin *origin = NEW(unit->arena, Origin);
    *origin = (Origin){.from = directive->place, .is_system = request.is_system};
    open_file(preprocessor, header, origin);
}

int probe_file(Preprocessor *preprocessor, TokenVector tokens, Place place)
{
    FileRequest request = request_from(preprocessor, tokens, place);
    struct stat status;
    bool in_any_case = dialect_has(preprocessor->unit, FILE_NAMES_IN_ANY_CASE);
    if (!request.name || !find_file(preprocessor, &request, in_any_case) ||
        stat(request.path, &status) != 0)
        return 0;
    return status.st_size ? 1 : 2;
}

typedef enum {
    EMBED_LIMIT,
    EMBED_PREFIX,
    EMBED_SUFFIX,
    EMBED_IF_EMPTY,
    EMBED_PARAMETERS
} EmbedParameter;

static EmbedParameter embed_parameter(const Token *token)
{
    static const char *const names[][2] = {{"limit", "__limit__"},
                                           {"prefix", "__prefix__"},
                                           {"suffix", "__suffix__"},
                                           {"if_empty", "__if_empty__"}};
    EmbedParameter which = EMBED_LIMIT;
    while (which < EMBED_PARAMETERS && !token_is(token, names[which][0]) &&
           !token_is(token, names[which][1]))
        which++;
    return which;
}

enum { PACKED_TOKENS = 4 };

/* Whether cc6809::packed starts here. */
static bool asks_for_packing(const Token *tokens, int count)
{
    return count >= PACKED_TOKENS &&
           (token_is(&tokens[0], "cc6809") || token_is(&tokens[0], "__cc6809__")) &&
           tokens[1].kind == TOKEN_COLON && tokens[2].kind == TOKEN_COLON &&
           (token_is(&tokens[3], "packed") || token_is(&tokens[3], "__packed__"));
}

/* Returns whether the bytes are to be packed. */
static bool read_embed_parameters(Unit *unit, TokenVector line, TokenVector *parameters)
{
    bool is_packed = false;
    for (int i = 0; i < line.count; i++) {
        if (asks_for_packing(line.items + i, line.count - i)) {
            is_packed = true;
            i += PACKED_TOKENS - 1;
            continue;
        }
        const Token *name = &line.items[i++];
        EmbedParameter which = embed_parameter(name);
        if (which == EMBED_PARAMETERS || i == line.count || line.items[i].kind != TOKEN_OPEN_PAREN)
            unit_fail(unit, name->place,
                      "expected limit(), prefix(), suffix(), if_empty() or cc6809::packed");
        int first = i + 1;
        for (int depth = 1; depth;) {
            if (++i == line.count)
                unit_fail(unit, name->place, "expected ')' to end this parameter");
            depth += parenthesis_step(line.items[i].kind);
        }
        parameters[which] = (TokenVector){line.items + first, i - first, 0};
    }
    return is_packed;
}

static void append_tokens(Arena *arena, TokenVector *tokens, TokenVector more)
{
    EACH(i, &more)
        PUSH(arena, tokens, more.items[i]);
}

static size_t embedded_size(Preprocessor *preprocessor, size_t size, TokenVector limit, Place place)
{
    if (limit.items) {
        int64_t most = condition_value(preprocessor, expand_tokens(preprocessor, limit), place);
        if (most < 0)
            unit_fail(preprocessor->unit, place, "the limit of #embed is negative");
        size = smaller_size(size, (size_t)most);
    }
    if (size > LARGEST_OBJECT)
        unit_fail(preprocessor->unit, place, "the file is larger than the limit of %d bytes",
                  LARGEST_OBJECT);
    return size;
}

void embed_file(Preprocessor *preprocessor, const Token *directive)
{
    Unit *unit = preprocessor->unit;
    FileRequest request = read_request(preprocessor, directive);
    if (!request.name)
        return;
    TokenVector parameters[EMBED_PARAMETERS] = {0}, tokens = {0};
    bool is_packed = read_embed_parameters(unit, request.rest, parameters);
    if (list_if_missing(preprocessor, request))
        return;
    require_file(preprocessor, &request);
    const Source *file = file_read(unit->scratch, unit->diagnostics,
                                   place_in_file(request.place).location, request.path);
    if (!file)
        unit_abandon(unit);
    spend_tokens(preprocessor, (int)file->size / BYTES_A_TOKEN, request.place);
    size_t size = embedded_size(preprocessor, file->size, parameters[EMBED_LIMIT], request.place);
    const char *bytes = file->text;
    if (is_packed) {
        spend_tokens(preprocessor, (int)size, request.place);
        Buffer stream = pack_bytes(unit->scratch, bytes, size);
        bytes = stream.bytes;
        size = stream.size;
    }
    Token comma = {.kind = TOKEN_COMMA, .text = ",", .length = 1, .place = request.place};
    append_tokens(unit->scratch, &tokens, parameters[size ? EMBED_PREFIX : EMBED_IF_EMPTY]);
    for (size_t i = 0; i < size; i++) {
        if (i)
            PUSH(unit->scratch, &tokens, comma);
        PUSH(unit->scratch, &tokens, number_token(preprocessor, (uint8_t)bytes[i], request.place));
    }
    if (size)
        append_tokens(unit->scratch, &tokens, parameters[EMBED_SUFFIX]);
    if (tokens.count)
        tokens.items[0].starts_line = true;
    spend_tokens(preprocessor, tokens.count, request.place);
    preprocessor->expanded_count++;
    push_expansion(preprocessor, tokens, NULL);
}
