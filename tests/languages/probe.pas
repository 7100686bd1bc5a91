function depth(n: longint): longint;
begin
  if n = 0 then depth := 0 else depth := (depth(n - 1) + 1) mod 1000003;
end;

var
  task: string;
  cells: array of int64;
begin
  readln(task);
  case task of
    'deep': writeln(depth(1000000));
    'fill': setlength(cells, 75000000);
    'huge': setlength(cells, int64(1) shl 45);
    'mark': writeln({$ifdef ONLINE_JUDGE} 'judge' {$endif} {$ifdef LOCAL} 'local' {$endif});
    else runerror(1);
  end;
end.
