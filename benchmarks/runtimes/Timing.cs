// Does what timing.cpp does. It counts allocations in bytes.
using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;
using Goap;

static class Timing
{
    // .NET Standard 2.0 does not declare it.
    static readonly Func<long> Allocated =
        (Func<long>)typeof(GC).GetMethod("GetAllocatedBytesForCurrentThread").CreateDelegate(typeof(Func<long>));

    static double SecondsEach(int times, Action job)
    {
        long began = Stopwatch.GetTimestamp();
        for (int done = 0; done < times; done++) job();
        return (double)(Stopwatch.GetTimestamp() - began) / Stopwatch.Frequency / times;
    }

    static void Main(string[] arguments)
    {
        Domain ambush = Domain.FromJson(File.ReadAllText(arguments[0])), city = Domain.FromJson(File.ReadAllText(arguments[1]));
        int[] beliefs = ambush.Thoughts();
        var planner = new Planner(ambush);
        Action plan = () =>
        {
            planner.Begin(0, beliefs);
            if (planner.Advance() != PlanStatus.Found) Environment.Exit(1);
        };
        SecondsEach(100000, plan);
        long before = Allocated();
        double planning = SecondsEach(300000, plan);
        long made = Allocated() - before;

        var world = new World(city, 1, true);
        int ticks = int.Parse(arguments[3]);
        SecondsEach(int.Parse(arguments[2]), world.Tick);
        Totals warm = world.Totals();
        double ticking = SecondsEach(ticks, world.Tick);
        Totals after = world.Totals();
        Console.WriteLine($"{planning} {made} {ticking} {(after.PlansMade - warm.PlansMade) / ticks} " +
                          $"{after.Waiting - warm.Waiting} {RuntimeInformation.FrameworkDescription}");
    }
}
