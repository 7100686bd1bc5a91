// An interactor: sends 100,000 numbers, and wants each one back.
#include <stdio.h>

int main(void) {
    for (int i = 0, reply; i < 100000; i++) {
        printf("%d\n", i);
        fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != i) return 1;
    }
}
