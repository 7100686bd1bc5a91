#include <stdio.h>

int main(int argc, char **argv) {
    printf("%s 7\n", argv[argc - 1]);
}
