# Needs up to 1000 tries.
for guess in range(1, 1001):
    print(guess, flush=True)
    if input() == "correct":
        break
