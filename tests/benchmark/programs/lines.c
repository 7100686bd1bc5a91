// Reads MEGABYTES and PADDED, and prints that much in lines of one seven-digit number, each with a
// trailing space if PADDED. It spends as little time as it can, so that the judge's share shows.
#include <stdio.h>

static char block[125000 * 9 + 1];

int main(void) {
    int megabytes, padded, length = 0;
    if (scanf("%d %d", &megabytes, &padded) != 2) return 1;
    for (int i = 0; i < 125000; i++) {
        for (int number = 1000000 + i * 71, unit = 1000000; unit; unit /= 10)
            block[length++] = '0' + number / unit % 10;
        if (padded) block[length++] = ' ';
        block[length++] = '\n';
    }
    while (megabytes--) fwrite(block, 1, length, stdout);
}
