// Calls EXPORT TEST: a game's use of the C# runtime, on the Camp project.
// A game may name any argument, so each is named somewhere.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using CampIds;
using Goap;

static class Calls
{
    const int Plenty = 100; // Of ticks, for anything that happens in the camp.

    static string text;
    static Domain domain;
    static World world;

    static int Main(string[] arguments)
    {
        text = File.ReadAllText(arguments[0]);
        domain = Domain.FromJson(text);
        world = new World(domain);
        try { typeof(Calls).GetMethod(arguments[1]).Invoke(null, null); }
        catch (Exception error)
        {
            Console.Error.WriteLine(error);
            return 1;
        }
        return 0;
    }

    static void Expect(bool isSo, [CallerLineNumber] int line = 0)
    {
        if (!isSo) throw new Exception("Calls.cs:" + line);
    }

    static void ExpectRefusal(Action call, [CallerLineNumber] int line = 0)
    {
        try { call(); }
        catch (GoapException) { return; }
        Expect(false, line);
    }

    static void Tick(World which)
    {
        for (int left = Plenty; left > 0; left--) which.Tick();
    }

    static string Names(List<object> things) => string.Join(";", things);

    public static void ADamagedOrNewerExportIsAnError()
    {
        ExpectRefusal(() => Domain.FromJson(text: text.Substring(0, text.Length / 2)));
        ExpectRefusal(() => Domain.FromJson("{\"format\": \"goap-game\", \"version\": 9999}"));
        Expect(new GoapException(message: "Mine").Message == "Mine");
    }

    public static void ADomainTellsWhatItHolds()
    {
        Expect(domain.Name == "Camp" && domain.Fingerprint != "" && world.Domain == domain);
        Expect(Facts.Logs.Id == "logs" && Actions.Chop.Id == "chop" && Kinds.Guest.Id == "guest");
        Fact logs = domain.Facts[domain.IndexOf(fact: Facts.Logs)];
        Expect(logs.Id == "logs" && logs.Name == "wood" && logs.Kind == FactKind.Counter);
        Expect(logs.Low == 0 && logs.High == 10 && logs.Start == 0 && logs.Clamp(value: 11) == 10);
        Expect(logs.Scope == FactScope.Own && !logs.IsShared && !logs.Sensed && !logs.Follows);
        Fact at = domain.Facts[domain.IndexOf(Facts.At)];
        Expect(at.Kind == FactKind.Choice && at.Values[at.Start] == "camp");
        Fact axes = domain.Facts[domain.IndexOf(Facts.Axes)];
        Expect(axes.Scope == FactScope.Queue && axes.Things.Length == 2 && !axes.TakesAgents);
        Expect(domain.Facts[domain.IndexOf(Facts.Stock)].Scope == FactScope.Shared);
        Expect(domain.Facts[domain.IndexOf(Facts.Fed)].Kind == FactKind.Flag);
        Goal goal = domain.Goals[domain.IndexOf(goal: Goals.Gather)];
        Expect(goal.Pursuit == Pursuit.Again && goal.Pursuit != Pursuit.Once && goal.Pursuit != Pursuit.Last);
        Domino domino = goal;
        Expect(domino.Id == "gather" && domino.Name == "Gather" && domino.Data["bark"] == "Timber");
        Expect(!domino.IsFor(kind: domain.IndexOf(Kinds.Guest)));
        AgentKind kind = domain.Kinds[domain.IndexOf(kind: Kinds.Guest)];
        Expect(kind.Id == "guest" && kind.Name == "Guest");
    }

    public static void AnAgentReachesItsGoalsWithinTheBudget()
    {
        Expect(world.RequestsPerTick > 0 && world.StatesPerTurn > 0);
        world.RequestsPerTick = 2;
        world.StatesPerTurn = 1;
        Agent agent = world.Spawn(Kinds.Woodcutter);
        Tick(world);
        Expect(world.Ticks == Plenty && world.Get(Facts.Logs, agent) == 1);
        Totals totals = world.Totals();
        Expect(totals.GoalsReached == 2 && totals.PlansMade >= 2 && totals.Replans >= 0 && totals.Failures == 0);
        Expect(totals.Busy > 0 && totals.Waiting >= 0 && totals.Idle > 0);
        Expect(agent.Totals.GoalsReached == 2);
    }

    public static void OnlyARehearsalHasTheCastAndWritesASensedFact()
    {
        World game = new World(domain, 7, false), rehearsal = new World(domain: domain, seed: 7, rehearses: true);
        Agent real = game.Spawn(Kinds.Hunter), staged = rehearsal.Spawn(Kinds.Hunter);
        Tick(game);
        Tick(rehearsal);
        Expect(game.Agents.Count == 1 && game.Get(Facts.Fed, real) == 0);
        Expect(rehearsal.Agents.Count == 3 && rehearsal.Get(Facts.Fed, staged) == 1);
    }

    public static void AgentsComeAndGo()
    {
        Agent ann = world.Spawn(Kinds.Guest, "Ann"), bob = world.Spawn(kind: Kinds.Guest, name: "Bob");
        Agent anyone = world.Spawn();
        ann.Tag = text;
        Expect(ann.Name == "Ann" && bob.ToString() == "Bob" && ReferenceEquals(ann.Tag, text));
        Expect(ann.Goal == null && ann.Activity == null && !ann.HasLeft);
        world.Remove(ann);
        world.Remove(agent: bob);
        Expect(ann.HasLeft && world.Agents.Count == 1 && world.Agents[0] == anyone);
    }

    public static void FactsAreSetAdjustedAndCleared()
    {
        Agent agent = world.Spawn(Kinds.Guest);
        world.Set(fact: Facts.Logs, value: 99L, agent: agent);
        world.Adjust(fact: Facts.Logs, amount: -1, agent: agent);
        Expect(world.Get(fact: Facts.Logs, agent: agent) == 9);
        world.Clear(fact: Facts.Logs, agent: agent);
        Expect(world.Get(Facts.Logs, agent) == 0);

        world.Set(Facts.Stock, 3);
        world.Adjust(Facts.Stock, 2);
        Expect(world.Get(Facts.Stock) == 5);
        world.Clear(Facts.Stock);
        Expect(world.Get(Facts.Stock) == 0);

        world.Set(fact: Facts.At, value: "forest", agent: agent);
        Expect(domain.Facts[domain.IndexOf(Facts.At)].Values[world.Get(Facts.At, agent)] == "forest");
        world.Set(fact: Facts.Daylight, value: false, agent: agent);
        world.Set(Facts.Gloomy, false, agent);
        Expect(world.Get(Facts.Gloomy, agent) == 0);
        world.Clear(Facts.Gloomy, agent);
        Expect(world.Get(Facts.Gloomy, agent) == 1);
    }

    public static void AQueueHoldsNamesOrAgents()
    {
        world.AddToQueue(Facts.Axes, "spare axe");
        world.RemoveFromQueue(Facts.Axes, "old axe");
        Expect(Names(world.Things(Facts.Axes)) == "new axe;spare axe");
        Agent guest = world.Spawn(Kinds.Guest);
        world.AddToQueue(queue: Facts.Guests, thing: guest);
        Expect(world.Things(queue: Facts.Guests, agent: null).Single() == guest);
        world.RemoveFromQueue(queue: Facts.Guests, thing: guest);
        Expect(world.Things(Facts.Guests).Count == 0);
    }

    public static void AnActionThatWaitsRunsUntilTheGameReports()
    {
        Agent agent = world.Spawn(Kinds.Woodcutter);
        string heard = "";
        Activity chop = null;
        int ticks = 0;
        world.Bind(action: Actions.Chop, given: new Hooks
        {
            Start = activity => { heard += "start;"; chop = activity; },
            Tick = _ => ticks++,
            Finish = _ => heard += "finish;",
            Abort = _ => heard += "abort;",
            Waits = true,
        });
        Tick(world);
        Expect(heard == "start;" && ticks > 0 && chop.Agent == agent && chop.Started < world.Ticks);
        GoapAction action = chop.Action;
        Expect(action.Id == "chop" && action.Name == "Chop" && action.Data["animation"] == "swing");
        Expect(action.Arguments.Count == 0 && agent.Activity == chop && agent.Goal.Id == Goals.Gather.Id);
        chop.Fail();
        Tick(world);
        chop.Succeed();
        Tick(world);
        Expect(heard == "start;abort;start;finish;" && world.Get(Facts.Logs, agent) == 1);
    }

    public static void ARemovedAgentAbortsAndGivesBackWhatItHolds()
    {
        Agent agent = world.Spawn(Kinds.Woodcutter);
        string place = null;
        world.Bind(Actions.Go, new Hooks { Abort = walk => place = walk.Action.Arguments["place"], Waits = true });
        Tick(world);
        Expect(Names(world.Things(Facts.Axes, agent)) == "old axe");
        world.Remove(agent);
        Expect(place == "forest" && Names(world.Things(Facts.Axes)) == "old axe;new axe");
    }

    public static void SensorsArePolledOrAskedWhenNeeded()
    {
        Agent agent = world.Spawn(Kinds.Woodcutter);
        int polls = 0;
        world.Set(Facts.Daylight, false, agent);
        world.AddSensor(Facts.Daylight, asked => asked == agent ? 1 : 0, 0);
        world.AddSensor(Facts.Fed, _ => 1);
        world.AddSensor(fact: Facts.Stock, sense: _ => { polls++; return 42; }, every: 10);
        Tick(world);
        Expect(world.Get(Facts.Logs, agent) == 1 && world.Get(Facts.Fed, agent) == 1 && world.Get(Facts.Stock) == 42);
        Expect(Math.Abs(polls - Plenty / 10) <= 1);
    }

    public static void AGoalGeneratorChangesWhatWasDesigned()
    {
        Agent agent = world.Spawn(Kinds.Woodcutter);
        long designed = 0;
        GoalGenerator generator = (Agent _, Goal goal, ref long priority, ref bool applies) =>
        {
            if (goal.Id == Goals.Gather.Id) (designed, applies) = (priority, false);
        };
        world.GoalGenerator = generator;
        Tick(world);
        Expect(designed == 2000 && world.Get(Facts.Rested, agent) == 1 && world.Get(Facts.Logs, agent) == 0);
    }

    public static void ACallThatMakesNoSenseThrows()
    {
        Agent agent = world.Spawn(Kinds.Guest);
        ExpectRefusal(() => world.Spawn(new KindId(id: "?")));
        ExpectRefusal(() => world.Bind(new ActionId(id: "?"), new Hooks()));
        ExpectRefusal(() => domain.IndexOf(new GoalId(id: "?")));
        ExpectRefusal(() => world.Get(new FactId(id: "?"), agent));
        ExpectRefusal(() => world.Set(Facts.Logs, 1));
        ExpectRefusal(() => world.Set(Facts.At, "moon", agent));
        ExpectRefusal(() => world.Adjust(Facts.At, 1, agent));
        ExpectRefusal(() => world.AddToQueue(Facts.Stock, "log"));
        ExpectRefusal(() => world.RemoveFromQueue(Facts.Axes, "?"));
    }

    public static void ThePlannerSearchesABudgetAtATime()
    {
        int kind = domain.IndexOf(Kinds.Woodcutter), gather = domain.IndexOf(Goals.Gather);
        int[] beliefs = domain.Thoughts(kind: kind);
        var planner = new Planner(domain: domain) { MostStates = 1000 };
        planner.Begin(gather, beliefs, kind);
        while (planner.Advance(budget: 1) == PlanStatus.Searching) { }
        Expect(planner.Status == PlanStatus.Found && planner.Cost == 4500 && planner.Expanded >= 0);
        List<int> plan = planner.Plan;
        Expect(plan.Count == 3 && domain.Actions[plan[2]].Name == "Chop" && planner.MistakenAction == -1);

        planner.Begin(goalIndex: gather, start: beliefs, kind: kind, leftOut: new List<int> { plan[2] });
        Expect(planner.Advance() == PlanStatus.Impossible);
        planner.Begin(gather, domain.Thoughts());
        Expect(planner.Advance(1000) != PlanStatus.GaveUp && planner.Status != PlanStatus.Mistake);

        beliefs[domain.IndexOf(Facts.Daylight)] = 0;
        domain.ComputeFacts(beliefs);
        domain.ComputeFacts(beliefs: beliefs, kind: kind);
        Expect(beliefs[domain.IndexOf(Facts.Gloomy)] == 1);
    }

    public static void ARecorderWritesToAFileOrAWriterUntilItIsDisposed()
    {
        using (new Recorder(world: world, path: "run.jsonl")) world.Tick();
        var writer = new StringWriter();
        var recorder = new Recorder(world: world, writer: writer);
        world.Tick();
        recorder.Dispose();
        world.Tick();
        foreach (string recording in new[] { File.ReadAllText("run.jsonl"), writer.ToString() })
        {
            string[] lines = recording.TrimEnd().Split('\n');
            Expect(lines.Length == 3 && lines[0].Contains("goap-recording"));
        }
    }
}
