// The goal generator: each agent takes the highest goal that applies, is unmet and has a plan.
using System;
using System.Collections.Generic;

namespace Goap
{
    public sealed partial class World
    {
        const int RetryTicks = 100; // Then a goal with no plan is tried again, even if nothing has changed.
        const int LongestPause = 8;
        const int Handicap = 5; // A goal that was put aside loses one part in so many.

        readonly int[] imagined;
        readonly Situation situation = new Situation();

        internal void Weigh(GoalSlot aim, int[] beliefs)
        {
            long priority = aim.Goal.Priority < 0 ? Calculator.Thousand : calculator.Evaluate(aim.Goal.Priority, beliefs);
            aim.Priority = priority == Calculator.NoResult ? 0 : priority;
            aim.Applies = priority != Calculator.NoResult && calculator.Holds(aim.Goal.When, beliefs);
            aim.IsMet = calculator.RequisitesHold(aim.Goal, beliefs);
        }

        void WeighAll(Agent agent)
        {
            Look(agent);
            foreach (GoalSlot aim in agent.Aims)
            {
                Weigh(aim, agent.Beliefs);
                try { GoalGenerator?.Invoke(agent, aim.Goal, ref aim.Priority, ref aim.Applies); }
                catch (Exception error) { trouble = trouble ?? error; }
            }
        }

        // The present goal is kept until another is strictly higher and has a plan.
        void Think(Agent agent)
        {
            WeighAll(agent);
            GoalSlot best = null, own = agent.GoalSlot;
            long highest = 0;
            foreach (GoalSlot aim in agent.Aims)
            {
                if (aim == own || !aim.Applies || aim.IsDone) continue;
                long priority = aim.Priority - (aim.IsPutAside ? Math.Abs(aim.Priority / Handicap) : 0);
                if (aim.IsMet) // By itself. Its resets must follow, or a patrol would never begin.
                {
                    if (aim.Goal.Pursuit != Pursuit.Again || WouldReset(agent, aim.Goal)) Reach(agent, aim);
                    if (agent.HasLeft) return;
                }
                else if ((best == null || priority > highest || (priority == highest && aim == agent.Wanted)) && !IsHopeless(agent, aim))
                {
                    best = aim;
                    highest = priority;
                }
            }
            if (own == null || (!own.IsMet && (own.Applies || !agent.MindsWhen)))
            {
                Want(agent, own != null && highest <= own.Priority ? null : best);
                return;
            }
            if (own.IsMet) Reach(agent, own);
            else GiveUp(agent, "the goal no longer applies");
            if (!agent.HasLeft) Think(agent);
        }

        bool WouldReset(Agent agent, Goal goal)
        {
            foreach (Effect effect in goal.Resets)
            {
                if (After(effect, agent.Beliefs) != agent.Beliefs[effect.Fact]) return true;
            }
            return false;
        }

        int After(Effect effect, int[] beliefs) => calculator.ResultOf(effect, calculator.AmountOf(effect, beliefs), beliefs[effect.Fact]);

        // If others wait for plans, it pauses a little longer after each try in vain.
        bool IsHopeless(Agent agent, GoalSlot aim)
        {
            long waited = Ticks - aim.LastRefused;
            if (aim.Refusals == 0 || waited >= RetryTicks) return false;
            if (waited < (isBehind ? aim.Refusals : 1)) return true;
            Describe(agent, aim, situation);
            return situation.IsLike(aim.RefusedIn);
        }

        // Time may have passed since it asked, and another agent may have had the last meal.
        void TakeAnswer(Agent agent, Planner answered)
        {
            GoalSlot aim = agent.Wanted;
            agent.Wanted = null;
            if (answered.Status != PlanStatus.Found) TakeRefusal(agent, aim, answered.Status);
            else if (CanFollow(answered.Plan, Imagine(agent)) && calculator.RequisitesHold(aim.Goal, imagined)) SwitchTo(agent, aim, answered.Plan);
            else Want(agent, aim);
        }

        void TakeRefusal(Agent agent, GoalSlot aim, PlanStatus status)
        {
            if (aim.Refusals == 0) aim.FirstRefused = Ticks;
            aim.Refusals = Math.Min(aim.Refusals + 1, LongestPause);
            aim.LastRefused = Ticks;
            aim.RefusedIn.Clear();
            aim.RefusedIn.AddRange(agent.AskedIn);
            Note?.Invoke("no-plan", agent, "goal", aim.Goal.Name,
                status == PlanStatus.GaveUp ? "The search gave up." : status == PlanStatus.Mistake ? "A formula has no result." : null);
            if (agent.Activity == null || agent.Activity.Action.Interruptible) Think(agent);
            if (agent.GoalSlot != null && agent.Activity == null) StartNext(agent);
        }

        void SwitchTo(Agent agent, GoalSlot aim, List<int> plan)
        {
            aim.Refusals = 0;
            if (agent.GoalSlot != null && !PutAsideFor(agent, aim, plan))
            {
                Want(agent, aim); // What it gave back is what the new plan counted on.
                return;
            }
            agent.GoalSlot = aim;
            agent.Steps.AddRange(plan);
            agent.MindsWhen = true;
            agent.Totals.PlansMade++;
            Note?.Invoke("plan", agent, "goal", aim.Goal.Name);
            Reserve(agent);
            if (plan.Count > 0) StartNext(agent);
        }

        // It keeps what it has taken if the new goal or its plan would be void without.
        bool PutAsideFor(Agent agent, GoalSlot aim, List<int> plan)
        {
            int[] without = Imagine(agent);
            for (int at = agent.Holdings.Count - 1; at >= 0; at--)
            {
                if (!agent.Holdings[at].IsForThisPlan) continue;
                foreach (var mark in agent.Holdings[at].Marks) without[mark.Fact] = mark.Before;
            }
            bool lapses = calculator.Holds(aim.Goal.When, agent.Beliefs) && !calculator.Holds(aim.Goal.When, without);
            GoalSlot[] putAside = Array.FindAll(agent.Aims, each => each != aim && (each.IsPutAside || each == agent.GoalSlot));
            GiveUp(agent, "\"" + aim.Goal.Name + "\" is more urgent", lapses || !CanFollow(plan, without));
            foreach (GoalSlot each in putAside) each.IsPutAside = true;
            return CanFollow(plan, Imagine(agent));
        }

        int[] Imagine(Agent agent)
        {
            Look(agent);
            agent.Beliefs.CopyTo(imagined, 0);
            return imagined;
        }

        bool CanFollow(List<int> plan, int[] beliefs)
        {
            foreach (int index in plan)
            {
                if (!calculator.RequisitesHold(Domain.Actions[index], beliefs)) return false;
                // One by one, since an amount reads only facts that no action changes.
                foreach (Effect effect in Domain.Actions[index].Effects) beliefs[effect.Fact] = After(effect, beliefs);
                calculator.FollowFormulas(beliefs);
            }
            return true;
        }
    }
}
