<?php
function depth($n) { return $n == 0 ? 0 : depth($n - 1) + 1; }

echo match (trim(fgets(STDIN))) {
    "deep" => depth(1000000),
    "fill" => strlen(str_repeat("x", 600 << 20)),
    "huge" => strlen(str_repeat("x", 1 << 48)),
    "mark" => (getenv("ONLINE_JUDGE") ? "judge" : "") . (getenv("LOCAL") ? "local" : ""),
    default => throw new Exception("thrown"),
};
