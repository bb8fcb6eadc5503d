// Serves requests for plans first come, first served, with a budget of work for each.
using System;
using System.Collections.Generic;

namespace Goap
{
    public sealed partial class World
    {
        const int MostAtOnce = 8; // Long searches.

        readonly List<Agent> waiting = new List<Agent>(), sharers = new List<Agent>();
        readonly List<(Agent Agent, Planner Planner)> unfinished = new List<(Agent, Planner)>(); // Only the first few have a planner.
        readonly List<int> leftOut = new List<int>();
        Planner planner;
        int leftWaiting; // So many of the waiting asked before this tick.
        bool isBehind;

        // It also leaves in leftOut the actions that the agent may not use.
        void Describe(Agent agent, GoalSlot aim, Situation description)
        {
            Look(agent);
            leftOut.Clear();
            for (int at = 0; at < agent.LeftOutUntil.Count; at++)
            {
                if (agent.LeftOutUntil.Values[at] > Ticks) leftOut.Add(agent.LeftOutUntil.Keys[at]);
            }
            PreparedGoal routine = planner.RoutineOf(agent.Kind, aim.Index);
            description.Clear();
            description.Add(agent.Kind);
            description.Add(aim.Index);
            foreach (int fact in routine.Facts)
            {
                int slot = routine.Slots[fact];
                description.Add(slot < 0 ? agent.Beliefs[fact] : Math.Min(agent.Beliefs[fact], routine.Caps[slot]));
            }
            description.AddRange(leftOut);
        }

        // With no aim it withdraws. An agent that only changes its mind keeps its place in line.
        void Want(Agent agent, GoalSlot aim)
        {
            if (aim == agent.Wanted) return;
            int place = agent.Wanted == null ? -1 : waiting.IndexOf(agent);
            if (place < 0)
            {
                for (int at = unfinished.Count - 1; at >= 0; at--)
                {
                    if (unfinished[at].Agent == agent) unfinished.RemoveAt(at);
                }
                if (aim != null) waiting.Add(agent);
            }
            else if (aim == null)
            {
                if (place < leftWaiting) leftWaiting--;
                waiting.RemoveAt(place);
            }
            agent.Wanted = aim;
            if (aim != null) Describe(agent, aim, agent.AskedIn);
        }

        // To the Beliefs that it has now, not those that it had when it asked.
        void Update(Agent agent)
        {
            SenseLazily(agent, planner.RoutineOf(agent.Kind, agent.Wanted.Index).Facts);
            Describe(agent, agent.Wanted, agent.AskedIn);
        }

        Planner Begin(Agent agent, Planner searcher)
        {
            Update(agent);
            searcher.Begin(agent.Wanted.Index, agent.Beliefs, agent.Kind, leftOut);
            return searcher;
        }

        // Among the requests of one tick, whoever has been refused for longest comes first.
        void Serve()
        {
            for (int next = leftWaiting; next < waiting.Count; next++)
            {
                Agent agent = waiting[next];
                int at = next;
                for (; at > leftWaiting && RefusedSince(waiting[at - 1]) > RefusedSince(agent); at--) waiting[at] = waiting[at - 1];
                waiting[at] = agent;
            }
            if (unfinished.Count > 0) ServeLongSearch();
            for (int turn = 0; turn < RequestsPerTick && waiting.Count > 0; turn++) ServeFirst();
        }

        long RefusedSince(Agent agent) => agent.Wanted.Refusals > 0 ? agent.Wanted.FirstRefused : Ticks;

        // Those who asked the same share its turn, if that is still what they would ask.
        void ServeFirst()
        {
            Agent first = waiting[0];
            waiting.RemoveAt(0);
            sharers.Clear();
            foreach (Agent other in waiting)
            {
                if (other.AskedIn.IsLike(first.AskedIn)) sharers.Add(other);
            }
            if (Begin(first, planner).Advance(StatesPerTurn) == PlanStatus.Searching)
            {
                bool goesOn = unfinished.Count < MostAtOnce;
                unfinished.Add((first, goesOn ? planner : null));
                if (goesOn) planner = new Planner(Domain);
                return;
            }
            for (int at = sharers.Count - 1; at >= 0; at--)
            {
                Update(sharers[at]);
                if (!sharers[at].AskedIn.IsLike(first.AskedIn)) sharers.RemoveAt(at);
            }
            TakeAnswer(first, planner);
            foreach (Agent other in sharers)
            {
                waiting.Remove(other);
                TakeAnswer(other, planner);
            }
        }

        // They take turns in a line of their own, and so hold up no other request.
        void ServeLongSearch()
        {
            var (agent, searcher) = unfinished[0];
            unfinished.RemoveAt(0);
            searcher = searcher ?? Begin(agent, new Planner(Domain));
            if (searcher.Advance(StatesPerTurn) != PlanStatus.Searching) TakeAnswer(agent, searcher);
            else unfinished.Insert(Math.Min(unfinished.Count, MostAtOnce - 1), (agent, searcher));
        }
    }
}
