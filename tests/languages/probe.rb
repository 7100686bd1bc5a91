def depth(n)
  n.zero? ? 0 : depth(n - 1) + 1
end

case gets.strip
when "deep" then puts depth(1_000_000)
when "fill" then puts Array.new(600) { "x" * (1 << 20) }.size
when "huge" then puts Array.new(1 << 45, 1).size
when "mark" then puts ENV["ONLINE_JUDGE"] && "judge", ENV["LOCAL"] && "local"
else raise "thrown"
end
