// An exact A*: the lowest cost, then the fewest steps. It works for a budget at a time, and keeps
// its memory from one search to the next, so that once it is warm it allocates nothing.
using System;
using System.Collections.Generic;

namespace Goap
{
    public enum PlanStatus { Searching, Found, Impossible, GaveUp, Mistake }

    public sealed class Planner
    {
        const long OutOfReach = long.MaxValue, HighestCost = 1000000 * Calculator.Thousand;

        struct Node
        {
            public long Cost;
            public int Steps, Parent, Action;
            public bool IsExpanded;
        }

        public int MostStates = 200000;
        public PlanStatus Status { get; private set; } = PlanStatus.Impossible;
        /// <summary>Indexes of actions.</summary>
        public readonly List<int> Plan = new List<int>();
        public long Cost { get; private set; }
        public int Expanded { get; private set; }
        /// <summary>The action whose cost, or one of whose amounts, has no proper result.</summary>
        public int MistakenAction { get; private set; }

        readonly Domain domain;
        readonly Calculator calculator;
        readonly PreparedGoal[] routines;
        readonly int[] beliefs, next;
        readonly List<int> actions = new List<int>();
        readonly OpenList openList = new OpenList();
        PreparedGoal routine;
        Goal goal;
        Node[] nodes = new Node[64];
        int[] states = new int[0], buckets = new int[0];
        bool[] isMet = new bool[0], isChosen = new bool[0];
        long[] least = new long[0];
        int width, nodeCount, bucketCount;

        public Planner(Domain domain)
        {
            this.domain = domain;
            calculator = new Calculator(domain);
            routines = new PreparedGoal[(domain.Kinds.Length + 1) * domain.Goals.Length];
            beliefs = new int[domain.Facts.Length];
            next = new int[domain.Facts.Length];
        }

        /// <summary>With a kind of -1 it may use every action.</summary>
        public void Begin(int goalIndex, int[] start, int kind = -1, List<int> leftOut = null)
        {
            routine = RoutineOf(kind, goalIndex);
            goal = domain.Goals[goalIndex];
            width = routine.Changing.Length;
            Array.Copy(start, beliefs, beliefs.Length);
            Plan.Clear();
            Cost = Expanded = nodeCount = openList.Count = 0;
            MistakenAction = -1;
            Status = ChooseMoves(leftOut) ? PlanStatus.Searching : PlanStatus.Impossible;
            Rehash(64);
            for (int slot = 0; slot < width; slot++) next[slot] = Math.Min(start[routine.Changing[slot]], routine.Caps[slot]);
            Arrive(new Node { Parent = -1 });
        }

        /// <summary>Expands at most so many states.</summary>
        public PlanStatus Advance(int budget = int.MaxValue)
        {
            while (Status == PlanStatus.Searching && budget > 0)
            {
                if (openList.Count == 0) return Status = PlanStatus.Impossible;
                if (nodeCount > MostStates) return Status = PlanStatus.GaveUp;
                int node = openList.Pop();
                if (nodes[node].IsExpanded) continue;
                budget--;
                Expand(node);
            }
            return Status;
        }

        internal PreparedGoal RoutineOf(int kind, int goalIndex)
        {
            int at = (kind + 1) * domain.Goals.Length + goalIndex;
            return routines[at] ?? (routines[at] = new PreparedGoal(domain, kind, goalIndex));
        }

        static void MakeRoom<T>(ref T[] array, int size)
        {
            if (array.Length < size) Array.Resize(ref array, Math.Max(size, 2 * array.Length));
        }

        // Keeps the moves that could run if nothing were ever undone, and says whether the goal could
        // then hold. It also finds the least that meeting each of the goal's tests can cost.
        bool ChooseMoves(List<int> leftOut)
        {
            MakeRoom(ref isMet, routine.Tests.Length);
            MakeRoom(ref least, routine.Tests.Length);
            MakeRoom(ref isChosen, routine.Moves.Length);
            Array.Clear(isChosen, 0, routine.Moves.Length);
            for (int at = 0; at < routine.Tests.Length; at++)
            {
                isMet[at] = routine.Tests[at].Accepts(beliefs[routine.Tests[at].Fact]);
                least[at] = OutOfReach;
            }
            for (bool hasGrown = true; hasGrown;)
            {
                hasGrown = false;
                for (int at = 0; at < routine.Moves.Length; at++)
                {
                    PreparedGoal.Move move = routine.Moves[at];
                    if (isChosen[at] || !AreMet(move.Needs) || (leftOut != null && leftOut.Contains(move.Action))) continue;
                    isChosen[at] = hasGrown = true;
                    GoapAction action = domain.Actions[move.Action];
                    foreach (int test in move.Meets)
                    {
                        isMet[test] = true;
                        least[test] = Math.Min(least[test], action.CostFormula < 0 ? action.Cost : 0);
                    }
                }
            }
            actions.Clear();
            for (int at = 0; at < routine.Moves.Length; at++)
            {
                if (isChosen[at]) actions.Add(routine.Moves[at].Action);
            }
            return Array.IndexOf(isMet, false, 0, routine.GoalTests) < 0;
        }

        bool AreMet(int[] tests)
        {
            foreach (int test in tests)
            {
                if (!isMet[test]) return false;
            }
            return true;
        }

        // Each unmet test of the goal takes at least one more step.
        long Estimate()
        {
            long most = 0;
            for (int at = 0; at < routine.GoalTests; at++)
            {
                int slot = routine.Slots[routine.Tests[at].Fact];
                if (slot >= 0 && !routine.Tests[at].Accepts(next[slot])) most = Math.Max(most, least[at]);
            }
            return most;
        }

        void Expand(int node)
        {
            Expanded++;
            nodes[node].IsExpanded = true;
            for (int slot = 0; slot < width; slot++) beliefs[routine.Changing[slot]] = states[node * width + slot];
            calculator.FollowFormulas(beliefs);
            if (calculator.RequisitesHold(goal, beliefs))
            {
                Finish(node);
                return;
            }
            foreach (int index in actions)
            {
                GoapAction action = domain.Actions[index];
                if (!calculator.RequisitesHold(action, beliefs)) continue;
                long price = calculator.CostOf(action, beliefs);
                Array.Copy(states, node * width, next, 0, width);
                if (price < 0 || price > HighestCost || !Apply(action))
                {
                    Status = PlanStatus.Mistake;
                    MistakenAction = index;
                    return;
                }
                Arrive(new Node { Cost = nodes[node].Cost + price, Steps = nodes[node].Steps + 1, Parent = node, Action = index });
            }
        }

        bool Apply(GoapAction action)
        {
            foreach (Effect effect in action.Effects)
            {
                int slot = routine.Slots[effect.Fact];
                if (slot < 0) continue;
                long amount = calculator.AmountOf(effect, beliefs);
                if (amount == Calculator.NoResult) return false;
                next[slot] = Math.Min(calculator.ResultOf(effect, amount, next[slot]), routine.Caps[slot]);
            }
            return true;
        }

        // Comes to the state in `next` by this way.
        void Arrive(Node way)
        {
            long rest = Estimate();
            if (rest == OutOfReach) return;
            int bucket = BucketOf(next, 0), known = buckets[bucket];
            if (known < 0)
            {
                known = buckets[bucket] = nodeCount++;
                MakeRoom(ref nodes, nodeCount);
                MakeRoom(ref states, nodeCount * width);
                Array.Copy(next, 0, states, known * width, width);
            }
            else if (way.Cost > nodes[known].Cost || (way.Cost == nodes[known].Cost && way.Steps >= nodes[known].Steps))
            {
                return;
            }
            nodes[known] = way;
            openList.Push(way.Cost + rest, way.Steps, known);
            if (2 * nodeCount > bucketCount) Rehash(4 * bucketCount);
        }

        // The one that holds the state's node, or the free one in which it belongs.
        int BucketOf(int[] values, int first)
        {
            ulong hash = 0;
            for (int slot = 0; slot < width; slot++)
            {
                hash = unchecked((hash + (uint)values[first + slot]) * 0x9E3779B97F4A7C15);
                hash ^= hash >> 32;
            }
            for (int bucket = (int)(hash & (ulong)(bucketCount - 1)); ; bucket = (bucket + 1) & (bucketCount - 1))
            {
                int node = buckets[bucket], slot = 0;
                while (node >= 0 && slot < width && states[node * width + slot] == values[first + slot]) slot++;
                if (node < 0 || slot == width) return bucket;
            }
        }

        void Rehash(int size)
        {
            MakeRoom(ref buckets, bucketCount = size);
            for (int bucket = 0; bucket < size; bucket++) buckets[bucket] = -1;
            for (int node = 0; node < nodeCount; node++) buckets[BucketOf(states, node * width)] = node;
        }

        void Finish(int node)
        {
            Status = PlanStatus.Found;
            Cost = nodes[node].Cost;
            for (; nodes[node].Parent >= 0; node = nodes[node].Parent) Plan.Add(nodes[node].Action);
            Plan.Reverse();
        }
    }
}
