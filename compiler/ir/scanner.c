/* The tokens of the IR's text. */
#include "compiler/ir/scanner.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

Scanner scanner_new(Arena *arena, Diagnostics *diagnostics, const Source *text)
{
    return (Scanner){arena, diagnostics, text, text->text, text->text, .line = 1};
}

void scan_fail(Scanner *scanner, const char *format, ...)
{
    if (scanner->has_failed)
        return;
    Location where = {scanner->text, scanner->line,
                      .column = (int)(scanner->at - scanner->line_start) + 1};
    va_list arguments;
    va_start(arguments, format);
    report_error(scanner->diagnostics, where, "damaged IR: %s",
                 arena_vprintf(scanner->arena, format, arguments));
    va_end(arguments);
    scanner->has_failed = true;
    scanner->at = "";
}

char scan_peek(Scanner *scanner)
{
    while (*scanner->at == ' ')
        scanner->at++;
    if (*scanner->at == ';')
        scanner->at += strcspn(scanner->at, "\n");
    return *scanner->at;
}

bool scan_if(Scanner *scanner, const char *token)
{
    if (scan_peek(scanner) != *token)
        return false;
    size_t size = strlen(token);
    if (strncmp(scanner->at, token, size) != 0 ||
        (is_name_character(*token) && is_name_character(scanner->at[size])))
        return false;
    scanner->at += size;
    return true;
}

int scan_one_of(Scanner *scanner, const char *const *words, int count)
{
    for (int i = 0; i < count; i++)
        if (words[i] && scan_if(scanner, words[i]))
            return i;
    return -1;
}

bool scan_flag(Scanner *scanner, const FlagWord *words, void *object)
{
    while (words->word && !scan_if(scanner, words->word))
        words++;
    if (words->word)
        *(bool *)((char *)object + words->offset) = true;
    return words->word;
}

void scan_token(Scanner *scanner, const char *token)
{
    if (!scan_if(scanner, token))
        scan_fail(scanner, "expected '%s'", token);
}

void scan_line_end(Scanner *scanner)
{
    if (scan_peek(scanner) != '\n')
        scan_fail(scanner, "expected the end of the line");
    while (scan_if(scanner, "\n")) {
        scanner->line++;
        scanner->line_start = scanner->at;
    }
}

uint64_t scan_number(Scanner *scanner)
{
    bool is_negative = scan_if(scanner, "-");
    if (!isdigit((unsigned char)scan_peek(scanner))) {
        scan_fail(scanner, "expected a number");
        return 0;
    }
    char *end;
    uint64_t number = strtoull(scanner->at, &end, 10);
    scanner->at = end;
    return is_negative ? -number : number;
}

int scan_count(Scanner *scanner, int most)
{
    uint64_t number = scan_number(scanner);
    if (number <= (uint64_t)most)
        return (int)number;
    scan_fail(scanner, "expected a number from 0 to %d", most);
    return 0;
}

Buffer scan_string(Scanner *scanner)
{
    Buffer string = buffer_new(scanner->arena);
    scan_token(scanner, "\"");
    while (*scanner->at && *scanner->at != '"' && *scanner->at != '\n') {
        const char *at = scanner->at;
        bool is_escape =
            *at == '\\' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        if (is_escape) {
            buffer_add_byte(&string, (int)strtol((char[]){at[1], at[2], 0}, NULL, 16));
            scanner->at += strlen("\\FF");
        } else {
            buffer_add_byte(&string, *scanner->at++);
        }
    }
    scan_token(scanner, "\"");
    return string;
}

const char *scan_name(Scanner *scanner)
{
    if (scan_peek(scanner) == '"')
        return scan_string(scanner).bytes;
    const char *start = scanner->at;
    while (is_name_character(*scanner->at))
        scanner->at++;
    const char *name = arena_copy(scanner->arena, start, (size_t)(scanner->at - start));
    if (!*name)
        scan_fail(scanner, "expected a name");
    return name;
}
