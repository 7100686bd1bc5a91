let rec depth n = if n = 0 then 0 else depth (n - 1) + 1
let mark name word = if Sys.getenv_opt name <> None then print_endline word

let () =
  match read_line () with
  | "deep" -> print_int (depth 1000000)
  | "fill" -> print_int (List.length (List.init 600 (fun _ -> Bytes.make (1 lsl 20) 'x')))
  | "huge" -> print_int (Array.length (Array.make (1 lsl 45) 1))
  | "mark" -> mark "ONLINE_JUDGE" "judge"; mark "LOCAL" "local"
  | _ -> failwith "thrown"
