"""Sums up a JSON report's only solution in one line, for .ci/try-languages."""

import json
import sys

(solution,) = json.load(sys.stdin)["solutions"]
if solution["verdict"] == "CE":
    print("CE", solution.get("source_line", {}).get("line"))
else:
    warnings = ["with warnings"] if solution.get("compiler_warnings") else []
    print(*(case["verdict"] for case in solution["cases"]), *warnings)
