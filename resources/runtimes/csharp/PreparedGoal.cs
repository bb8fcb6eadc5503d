// What can matter to one goal of one kind of agent, whatever the Beliefs are.
using System;
using System.Collections.Generic;

namespace Goap
{
    internal sealed class PreparedGoal
    {
        public sealed class Move
        {
            public int Action;
            public int[] Needs, Meets; // Indexes into Tests.
        }

        // A watched fact is read by a formula, so that any change to it may help.
        enum Role { Idle, Tested, Watched }

        public readonly Move[] Moves;
        public readonly Requisite[] Tests; // The plain ones, the goal's first.
        public readonly int GoalTests;
        public readonly int[] Facts;       // All that a plan depends on.
        public readonly int[] Changing;    // Those of them that a move changes. A state is made of these.
        public readonly int[] Slots;       // For each fact, its place among the changing, or -1.
        public readonly int[] Caps;        // For each of the changing: no test tells higher values apart.

        readonly Domain domain;
        readonly Role[] roles;
        readonly List<Requisite> tests = new List<Requisite>();
        readonly List<int> changing = new List<int>();

        public PreparedGoal(Domain domain, int kind, int goal)
        {
            this.domain = domain;
            roles = new Role[domain.Facts.Length];
            Slots = Array.ConvertAll(roles, role => -1);
            Want(domain.Goals[goal]);
            GoalTests = tests.Count;
            var isTaken = new bool[domain.Actions.Length];
            for (bool hasGrown = true; hasGrown;)
            {
                hasGrown = false;
                for (int index = 0; index < isTaken.Length; index++)
                {
                    GoapAction action = domain.Actions[index];
                    if (isTaken[index] || !action.IsFor(kind) || !Array.Exists(action.Effects, Helps)) continue;
                    isTaken[index] = hasGrown = true;
                    Want(action);
                    Watch(action.CostFormula);
                }
            }
            Moves = Array.ConvertAll(Where(isTaken.Length, index => isTaken[index]), MoveOf);
            Tests = tests.ToArray();
            Facts = Where(roles.Length, fact => roles[fact] != Role.Idle);
            Changing = changing.ToArray();
            Caps = Array.ConvertAll(Changing, CapOf);
        }

        public static int[] Where(int count, Predicate<int> isWanted)
        {
            var found = new List<int>();
            for (int index = 0; index < count; index++)
            {
                if (isWanted(index)) found.Add(index);
            }
            return found.ToArray();
        }

        void Want(Domino domino)
        {
            foreach (Requisite test in domino.Requisites)
            {
                if (domain.Facts[test.Fact].Follows) WatchFact(test.Fact);
                else if (!tests.Exists(test.IsLike)) tests.Add(test);
                if (roles[test.Fact] == Role.Idle) roles[test.Fact] = Role.Tested;
            }
            foreach (int condition in domino.Conditions) Watch(condition);
        }

        void Watch(int expression)
        {
            if (expression < 0) return;
            foreach (Term term in domain.Expressions[expression].Terms)
            {
                if (term.Code == Code.Fact) WatchFact(term.Fact);
            }
        }

        void WatchFact(int fact)
        {
            if (roles[fact] == Role.Watched) return;
            roles[fact] = Role.Watched;
            if (domain.Facts[fact].Follows) Watch(domain.Facts[fact].Formula);
        }

        // An action with no such effect can be cut from a plan. Setting a counter may bring a test nearer.
        bool Helps(Effect effect)
        {
            if (roles[effect.Fact] != Role.Tested) return roles[effect.Fact] == Role.Watched;
            return (!effect.Adds && domain.Facts[effect.Fact].Kind == FactKind.Counter) || tests.Exists(effect.CanMeet);
        }

        Move MoveOf(int index)
        {
            GoapAction action = domain.Actions[index];
            foreach (Effect effect in action.Effects)
            {
                if (roles[effect.Fact] == Role.Idle) continue;
                Watch(effect.Amount);
                if (Slots[effect.Fact] >= 0) continue;
                Slots[effect.Fact] = changing.Count;
                changing.Add(effect.Fact);
            }
            return new Move
            {
                Action = index,
                Needs = Where(tests.Count, at => Array.Exists(action.Requisites, tests[at].IsLike)),
                Meets = Where(tests.Count, at => Array.Exists(action.Effects, effect => effect.CanMeet(tests[at]))),
            };
        }

        // A counter that nothing takes from stays past its last test, once it is there.
        int CapOf(int fact)
        {
            bool MayTake(Effect effect) => effect.Fact == fact && effect.Adds && (effect.Number < 0 || effect.Amount >= 0);
            bool isTakenFrom = Array.Exists(Moves, move => Array.Exists(domain.Actions[move.Action].Effects, MayTake));
            long cap = roles[fact] == Role.Tested && !isTakenFrom ? long.MinValue : long.MaxValue;
            foreach (Requisite test in tests)
            {
                if (test.Fact == fact) cap = Math.Max(cap, test.High == long.MaxValue ? test.Low : test.High + 1);
            }
            return domain.Facts[fact].Clamp(cap);
        }
    }
}
