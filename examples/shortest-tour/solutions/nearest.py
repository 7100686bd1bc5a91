"""Always goes to the nearest point that is left."""

import math

points = [tuple(map(int, input().split())) for _ in range(int(input()))]
tour, left = [0], set(range(1, len(points)))
while left:
    nearest = min(left, key=lambda point: math.dist(points[tour[-1]], points[point]))
    left.remove(nearest)
    tour.append(nearest)
print(*tour)
