#include "sums.h"

long long range_sum(long long a, long long b) { return (a + b) * (b - a + 1) / 2; }
