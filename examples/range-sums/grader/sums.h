long long range_sum(long long a, long long b);
