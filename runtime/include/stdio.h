/* Input and output on the console, on files and on strings. */
#ifndef __STDIO_H
#define __STDIO_H

#include <__common.h>

typedef struct __file FILE;
typedef long fpos_t;

#define stdin ((FILE *)__builtin_stdin())
#define stdout ((FILE *)2)
#define stderr ((FILE *)3)

#define EOF (-1)
#define BUFSIZ 256
#define FOPEN_MAX 8
#define FILENAME_MAX 64
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

FILE *fopen(const char *, const char *);
FILE *freopen(const char *, const char *, FILE *);
int fclose(FILE *);
int remove(const char *);
int rename(const char *, const char *);

int fseek(FILE *, long, int);
long ftell(FILE *);
void rewind(FILE *);
int fgetpos(FILE *, fpos_t *);
int fsetpos(FILE *, const fpos_t *);

int printf(const char *, ...) __PRINTF_LIKE(1, 2);
int fprintf(FILE *, const char *, ...) __PRINTF_LIKE(2, 3);
int sprintf(char *, const char *, ...) __PRINTF_LIKE(2, 3);
int snprintf(char *, size_t, const char *, ...) __PRINTF_LIKE(3, 4);
int scanf(const char *, ...) __SCANF_LIKE(1, 2);
int fscanf(FILE *, const char *, ...) __SCANF_LIKE(2, 3);
int sscanf(const char *, const char *, ...) __SCANF_LIKE(2, 3);

/* The last parameter of these is a va_list, a name that this header may not define. */
int vprintf(const char *, char *);
int vfprintf(FILE *, const char *, char *);
int vsprintf(char *, const char *, char *);
int vsnprintf(char *, size_t, const char *, char *);
int vscanf(const char *, char *);
int vfscanf(FILE *, const char *, char *);
int vsscanf(const char *, const char *, char *);

int putchar(int);
int putc(int, FILE *);
int fputc(int, FILE *);
int puts(const char *);
int fputs(const char *, FILE *);
size_t fwrite(const void *, size_t, size_t, FILE *);
void perror(const char *);

int getchar(void);
int getc(FILE *);
int fgetc(FILE *);
int ungetc(int, FILE *);
char *gets(char *);
char *fgets(char *, int, FILE *);
size_t fread(void *, size_t, size_t, FILE *);

int feof(FILE *);
int ferror(FILE *);
void clearerr(FILE *);
int fflush(FILE *);
void setbuf(FILE *, char *);
int setvbuf(FILE *, char *, int, size_t);

#endif
