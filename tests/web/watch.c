/* Shows a sum of all that has been held, and when. Then it ends, if BREAK is pressed. */
#include <colorlib.h>

#ifdef __COCO3__
#define MODE MODE_320_16
#else
#define MODE MODE_RG6
#endif

int main(void)
{
    static const char keys[] = {'A', '2', ';', ' ', KEY_SHIFT, KEY_ENTER, KEY_LEFT, KEY_UP};
    unsigned sum = 0;
    set_mode(MODE, PAGE_A, 0);
    while (!key_held(KEY_BREAK)) {
        wait_fields(1);
        sum += sum + (sum >> 15) + joystick_x(JOYSTICK_RIGHT) + 3 * joystick_y(JOYSTICK_RIGHT);
        sum += 7 * joystick_fire(JOYSTICK_RIGHT);
        for (unsigned char i = 0; i < sizeof keys; i++)
            sum += key_held(keys[i]) << i;
        draw_point((int)(sum & 0xFF), (int)(sum >> 9), COLOR_WHITE);
    }
    return 0;
}
