"""Prints one N-Queens board without searching: two staircases of knight's moves."""

import sys

MAX_N = 1000


def queen_columns(n: int) -> list[int]:
    """The 1-based column of each row's queen. N must not be 2 or 3."""
    evens = list(range(2, n + 1, 2))
    odds = list(range(1, n + 1, 2))
    # For these two remainders the staircases share a diagonal until a few queens move.
    if n % 6 == 2:
        odds = [3, 1, *odds[3:], 5]
    elif n % 6 == 3:
        evens = [*evens[1:], 2]
        odds = [*odds[2:], 1, 3]
    return evens + odds


def main() -> None:
    word = sys.stdin.read().strip()
    if not word.isdecimal() or not 1 <= int(word) <= MAX_N:
        sys.exit(f"error: N must be 1 to {MAX_N}")
    n = int(word)
    if n in (2, 3):
        return
    for column in queen_columns(n):
        print("* " * (column - 1) + "Q " + "* " * (n - column))
    print("\n")


if __name__ == "__main__":
    main()
