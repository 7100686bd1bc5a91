print(max(len(run) for run in input().split("b")))
