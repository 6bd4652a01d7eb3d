typedef short WORD;
typedef unsigned char UBYTE;
enum Mode { IDLE, FLYING = 5, DEAD = -1 };
struct Point { WORD x, y; };
struct Ship {
	const char *name;
	struct Point pos[3];
	enum Mode mode;
	unsigned shield : 3;
	int tilt : 5;
	union { long both; UBYTE bytes[4]; };
	struct Ship *next;
	void (*think)(struct Ship *, WORD);
};
void steer(struct Ship *ship, WORD dx);
struct Ship fleet[2] = {
	{"Ada", {{1, 2}, {3, 4}, {-5, 6}}, FLYING, 5, -3, {0x01020304}, &fleet[1], steer},
	{"Bo"},
};
WORD grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
char title[8] = "Hi\n";
float speed = 1.5;
long long big = -5000000000;
volatile long frame, sink;
UBYTE plane[40] __attribute__((section(".MEMF_CHIP"))) = {7};

static inline WORD twice(WORD value) {
	sink = value;
	return value + value;
}

__attribute__((noipa)) void steer(struct Ship *ship, WORD dx) {
	static int calls;
	calls++;
	ship->pos[2].x += twice(dx);
	sink = calls;
}

__attribute__((noipa)) int sum(int n) {
	int here = n + 100;
	if (n == 0)
		return 0;
	sink = sum(n - 1);
	return sink + here;
}

int main(void) {
	int total = 0;
	for (WORD i = 0; i < 4; i++) {
		steer(fleet, i);
		total += fleet[0].pos[2].x;
		frame++;
	}
	total += sum(3);
	return total;
}

int _start(void) { return main() & 127; }
