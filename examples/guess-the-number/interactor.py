"""Answers each guess with higher, lower or correct. Called as testlib's interactors are."""

import sys
from pathlib import Path

TRIES = 10


def main() -> None:
    secret = int(Path(sys.argv[1]).read_text())
    for _ in range(TRIES):
        line = sys.stdin.buffer.readline(100).strip()
        if not line.isdigit():
            # sys.exit prints the message and exits with 1, a wrong answer.
            sys.exit(f"expected a guess, got {line.decode(errors='replace')!r}")
        guess = int(line)
        if guess == secret:
            print("correct", flush=True)
            return
        print("higher" if guess < secret else "lower", flush=True)
    sys.exit(f"{secret} was not found in {TRIES} tries")


main()
