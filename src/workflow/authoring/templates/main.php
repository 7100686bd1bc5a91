<?php
[$a, $b] = fscanf(STDIN, "%d %d");
echo $a + $b, "\n";
