// Costs EXPORT GOAL KIND ...: prints each cheapest cost in thousandths.
using System;
using System.IO;
using Goap;

static class Costs
{
    static void Main(string[] arguments)
    {
        Domain domain = Domain.FromJson(File.ReadAllText(arguments[0]));

        var planner = new Planner(domain);
        for (int at = 1; at < arguments.Length; at += 2)
        {
            int goal = Array.FindIndex(domain.Goals, each => each.Name == arguments[at]);
            int kind = Array.FindIndex(domain.Kinds, each => each.Name == arguments[at + 1]);
            planner.Begin(goal, domain.Thoughts(kind), kind);
            PlanStatus status = planner.Advance();
            Console.WriteLine(status == PlanStatus.Found ? planner.Cost.ToString() : status.ToString());
        }
    }
}
