/* Each frame is slow enough for the system's interrupts to come in the middle of it. */
struct point { short x, y; };
struct ship { struct point pos[3]; unsigned char lives; const char *name; };

struct ship player = {{{1, 2}, {3, 4}, {5, 6}}, 3, "Hero"};
short frame;
unsigned short colours[2] __attribute__((section(COLOURS))) = {0x123, 0x456};

static int steer(struct ship *ship, int by)
{
    int before = ship->pos[2].x;
    ship->pos[2].x = before + by; /* moved */
    return before;
}

int _start(void)
{
    int total = 0;
    for (frame = 0; frame < 4; frame++) {
        for (volatile short wait = 0; wait < 1000; wait++) {} /* waits */
        total += steer(&player, frame + 10); /* steers */
    }
    return total;
}
