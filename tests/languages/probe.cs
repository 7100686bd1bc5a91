using System;
using System.Collections.Generic;
using System.Linq;

class Probe {
    static int Depth(int n) { return n == 0 ? 0 : (Depth(n - 1) + 1) % 1000003; }

    static void Main() {
        var kept = new List<byte[]>();
        switch (Console.ReadLine().Trim()) {
            case "deep": Console.WriteLine(Depth(1000000)); break;
            case "fill": for (int i = 0; i < 600; i++) kept.Add(Enumerable.Repeat((byte)1, 1 << 20).ToArray()); break;
            case "huge": Console.WriteLine(new long[1 << 20, 1 << 20].Length); break;
#if ONLINE_JUDGE && !LOCAL
            case "mark": Console.WriteLine("judge"); break;
#elif LOCAL && !ONLINE_JUDGE
            case "mark": Console.WriteLine("local"); break;
#endif
            default: throw new Exception("thrown");
        }
    }
}
