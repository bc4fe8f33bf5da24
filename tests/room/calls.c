/* Calls of every shape into, between and out of overlays. Each overlay has ballast, so that no two
 * share a bank, and reads its own after every call that may have sent it away. The result is the
 * line of the first check that fails, or 1. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define RESULT (*(volatile unsigned *)0x500)
#define CHECK(condition) ((condition) ? (void)0 : (RESULT = __LINE__, exit(1)))

#ifndef BALLAST
#define BALLAST 8200
#endif

typedef struct {
    int x, y, z;
} Point;

static volatile unsigned last = BALLAST - 1;
static jmp_buf way_out;
static const char *kept;

static long sum_of_five(int a, char b, long c, int d, int e);
static long long wide(long long a, long long b);
static int sum_of_list(int count, ...);
static Point moved(Point point, int by);
static int is_odd(unsigned number);
static int hop_in_south(int count);
static int order(const void *a, const void *b);
static int length_in_south(const char *text);
static void jump_from_south(int depth);
static int (*address_of_is_odd(void))(unsigned);

static int length_after_a_visit(const char *text)
{
    CHECK(is_odd(1));
    return (int)strlen(text);
}

#pragma overlay north

static const unsigned char north_ballast[BALLAST] = {[BALLAST - 1] = 'N'};
static const char *const north_words[] = {"one", "three", "seven"};

static int is_even(unsigned number)
{
    int result = number == 0 || is_odd(number - 1);
    CHECK(north_ballast[last] == 'N');
    return result;
}

static int hop_in_north(int count)
{
    return count ? hop_in_south(count - 1) : 'n';
}

static const char *greeting(void)
{
    return "returned";
}

static void jump_from_north(int depth)
{
    jump_from_south(depth);
    CHECK(0);
}

static void call_south(void)
{
    CHECK(sum_of_five(1, 20, 300000, (int)last, 5) == 300026 + last);
    CHECK(wide(0x100000000LL + last, 3) == 0x300000000LL + 3L * last);
    CHECK(sum_of_list(4, 1, 20, 300, (int)last) == 321 + (int)last);
    Point point = moved((Point){1, 2, 3}, (int)last);
    CHECK(point.x == BALLAST && point.z == BALLAST + 2);
    int numbers[] = {3, 1, 2};
    qsort(numbers, 3, sizeof *numbers, order);
    CHECK(numbers[0] == 1 && numbers[2] == 3);
    CHECK(length_after_a_visit(north_words[last % 2]) == 5);
    CHECK(length_in_south("passed on") == 9);
    kept = "stored";
    if (!setjmp(way_out))
        jump_from_south(2);
    CHECK(north_ballast[last] == 'N');
}

#pragma overlay south

static const unsigned char south_ballast[BALLAST] = {[BALLAST - 1] = 'S'};

static long sum_of_five(int a, char b, long c, int d, int e)
{
    return a + b + c + d + e;
}

static long long wide(long long a, long long b)
{
    return a * b;
}

static int sum_of_list(int count, ...)
{
    va_list list;
    va_start(list, count);
    int sum = 0;
    while (count--)
        sum += va_arg(list, int);
    va_end(list);
    return sum;
}

static Point moved(Point point, int by)
{
    return (Point){point.x + by, point.y + by, point.z + by};
}

static int is_odd(unsigned number)
{
    int result = number != 0 && is_even(number - 1);
    CHECK(south_ballast[last] == 'S');
    return result;
}

static int hop_in_south(int count)
{
    return count ? hop_in_north(count - 1) : 's';
}

static int order(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static int length_in_south(const char *text)
{
    return (int)strlen(text);
}

static void jump_from_south(int depth)
{
    if (!depth)
        longjmp(way_out, 1);
    jump_from_north(depth - 1);
    CHECK(0);
}

static int (*address_of_is_odd(void))(unsigned)
{
    return is_odd;
}

#pragma overlay

static int (*volatile tests[])(unsigned) = {is_even, is_odd};

int main(void)
{
    call_south();
    const char *text = greeting();
    CHECK(tests[0](4) && tests[1](3) && address_of_is_odd() == tests[1]);
    CHECK(strcmp(text, "returned") == 0 && strcmp(kept, "stored") == 0);
    CHECK(hop_in_north(3) == 's');
    if (!setjmp(way_out))
        jump_from_north(1);
    CHECK(is_even(2));
    RESULT = 1;
    return 0;
}
