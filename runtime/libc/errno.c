/* errno and its messages. */
#include <string.h>

#include "libc/console.h"
#include "libc/messages.h"

int __errno;

WITHOUT_FILES char *strerror(int number)
{
    return usual_message(number);
}
