from sums import range_sum  # type: ignore[import-not-found]

print(range_sum(*map(int, input().split())))
