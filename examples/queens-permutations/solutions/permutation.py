"""Prints each N-Queens arrangement as the row of every column's queen: [2, 4, 1, 3]."""

import sys

MAX_N = 13


def is_safe(rows: list[int], row: int) -> bool:
    """Only diagonals are tested, since `visited` rules out shared rows."""
    column = len(rows)
    return all(abs(rows[other] - row) != column - other for other in range(column))


def search(n: int, rows: list[int], visited: list[bool]) -> None:
    if len(rows) == n:
        print(rows)
        return
    for row in range(1, n + 1):
        if not visited[row] and is_safe(rows, row):
            visited[row] = True
            rows.append(row)
            search(n, rows, visited)
            rows.pop()
            visited[row] = False


def main() -> None:
    word = sys.stdin.read().strip()
    if not word.isdecimal() or not 1 <= int(word) <= MAX_N:
        sys.exit(f"error: N must be 1 to {MAX_N}")
    n = int(word)
    search(n, [], [False] * (n + 1))


if __name__ == "__main__":
    main()
