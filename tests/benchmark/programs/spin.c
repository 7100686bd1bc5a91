// Burns CPU time in proportion to WORK, which the benchmark defines.
#include <stdio.h>

int main(void) {
    volatile unsigned long long state = 1;
    for (long i = 0; i < WORK * 100000L; i++) state = state * 6364136223846793005ULL + 1;
    puts("3");
}
