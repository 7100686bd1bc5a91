// The guess stays in the buffer, so both sides wait.
#include <stdio.h>

int main(void) {
    char reply[16];
    printf("500\n");
    return scanf("%15s", reply) != 1;
}
