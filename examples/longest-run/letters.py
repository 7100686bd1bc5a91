"""letters.py LENGTH SHARE_OF_A SEED"""

import random
import sys

length, share = int(sys.argv[1]), float(sys.argv[2])
random.seed(int(sys.argv[3]))
print("".join("a" if random.random() < share else "b" for _ in range(length)))
