/* File names, as Disk BASIC and DragonDOS write them. */
#include "disk/stored.h"

#ifdef __DRAGON__
enum { FIRST_DRIVE = '1' };
#else
enum { FIRST_DRIVE = '0' };
#endif
enum { DRIVES = 4 };

static bool is_in_name(char character)
{
    return character > ' ' && character != '.' && character != '/' && character != ':';
}

/* Returns what follows the part, or as much of it as fits. */
static const char *copy_part(char *to, const char *text, unsigned char length)
{
    do {
        char character = ' ';
        if (is_in_name(*text))
            character = *text++;
        if (character >= '`') /* as __open_file compares them */
            character -= 'a' - 'A';
        *to++ = character;
    } while (--length);
    return text;
}

Error __parse_name(DiskName *name, const char *text)
{
    unsigned char drive = __disk_drive;
    if ((unsigned char)(*text - '0') <= 9 && text[1] == ':') {
        drive = *text - FIRST_DRIVE;
        text += 2;
    }
    text = copy_part(name->text, text, STEM_LENGTH);
    bool has_extension = *text == '.' || *text == '/';
    if (is_in_name(*text))
        return EINVAL;
    text = copy_part(name->text + STEM_LENGTH, text + has_extension, NAME_LENGTH - STEM_LENGTH);
    if (*text == ':' && text[1]) {
        drive = text[1] - FIRST_DRIVE;
        text += 2;
    }
    name->drive = drive;
    return *text || drive >= DRIVES || *name->text == ' ' ? EINVAL : 0;
}
