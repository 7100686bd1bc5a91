using System;
using System.Linq;

class Program {
    static void Main() {
        Console.WriteLine(Console.ReadLine().Trim().Split().Sum(word => long.Parse(word)));
    }
}
