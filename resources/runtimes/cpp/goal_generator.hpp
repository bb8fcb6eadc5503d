// The goal generator: each agent takes the highest goal that applies, is unmet and has a plan.
#pragma once

#include "world.hpp"

namespace goap {

constexpr int kRetryTicks = 100;  // Then a goal with no plan is tried again, even if nothing has changed.
constexpr int kLongestPause = 8;
constexpr int kHandicap = 5;  // A goal that was put aside loses one part in so many.

inline void World::weigh(const Agent& agent, GoalSlot& aim) const {
    const Goal& goal = domain_.goals[aim.goal];
    aim.priority = goal.priority < 0 ? kThousand : evaluate(domain_, goal.priority, agent.beliefs);
    aim.applies = aim.priority != kNoResult && holds(domain_, goal.when, agent.beliefs);
    aim.is_met = requisites_hold(domain_, goal, agent.beliefs);
    if (aim.priority == kNoResult) aim.priority = 0;
}

// The present goal is kept until another is strictly higher and has a plan.
inline void World::think(Agent& agent) {
    look(agent);
    for (GoalSlot& aim : agent.aims) {
        weigh(agent, aim);
        if (goal_generator) goal_generator(agent.id, domain_.goals[aim.goal], aim.priority, aim.applies);
    }
    GoalSlot* best = nullptr;
    std::int64_t highest = 0;
    for (GoalSlot& aim : agent.aims) {
        if (&aim == agent.aim || !aim.applies || aim.is_done) continue;
        const Goal& goal = domain_.goals[aim.goal];
        const std::int64_t handicap = aim.is_put_aside ? aim.priority / kHandicap : 0;
        const std::int64_t priority = aim.priority - (std::max)(handicap, -handicap);
        if (aim.is_met) {  // By itself. Its resets must follow, or a patrol would never begin.
            if (goal.pursuit != Goal::Pursuit::Again || would_reset(agent, goal)) reach(agent, aim);
            if (agent.is_leaving) return;
        } else if (!best || priority > highest || (priority == highest && &aim == agent.wanted)) {
            if (!is_hopeless(agent, aim)) best = &aim, highest = priority;
        }
    }
    GoalSlot* const own = agent.aim;
    if (own && (own->is_met || (agent.minds_when && !own->applies))) {
        own->is_met ? reach(agent, *own) : give_up(agent, "the goal no longer applies");
        if (!agent.is_leaving) think(agent);
    } else {
        want(agent, own && highest <= own->priority ? nullptr : best);
    }
}

inline bool World::would_reset(const Agent& agent, const Goal& goal) const {
    return std::any_of(goal.resets.begin(), goal.resets.end(), [&](const Effect& effect) {
        const std::int32_t before = agent.beliefs[effect.fact];
        return result_of(domain_, effect, amount_of(domain_, effect, agent.beliefs), before) != before;
    });
}

// If others wait for plans, it pauses a little longer after each try in vain.
inline bool World::is_hopeless(Agent& agent, const GoalSlot& aim) {
    const std::int64_t waited = now_ - aim.last_refused;
    if (!aim.refusals || waited >= kRetryTicks) return false;
    if (waited < (is_behind_ ? aim.refusals : 1)) return true;
    describe(agent, aim, situation_);
    return situation_ == aim.refused_in;
}

// Time may have passed since it asked, and another agent may have had the last meal.
inline void World::take_answer(Agent& agent, const Planner& planner) {
    GoalSlot& aim = *std::exchange(agent.wanted, nullptr);
    if (planner.status() != Status::Found) return take_refusal(agent, aim, planner.status());
    look(agent);
    imagined_ = agent.beliefs;
    if (can_follow(planner.plan(), imagined_) && requisites_hold(domain_, domain_.goals[aim.goal], imagined_)) {
        switch_to(agent, aim, planner.plan());
    } else {
        want(agent, &aim);
    }
}

inline void World::take_refusal(Agent& agent, GoalSlot& aim, Status status) {
    if (!aim.refusals) aim.first_refused = now_;
    aim.refusals = (std::min)(aim.refusals + 1, kLongestPause);
    aim.last_refused = now_, aim.refused_in = agent.asked_in;
    note("no-plan", &agent, "goal", domain_.goals[aim.goal].name,
         status == Status::GaveUp    ? "The search gave up."
         : status == Status::Mistake ? "A formula has no result."
                                     : "");
    if (!agent.activity.action || agent.activity.action->interruptible) think(agent);
    if (agent.aim && !agent.activity.action) start_next(agent);
}

inline void World::switch_to(Agent& agent, GoalSlot& aim, const std::vector<int>& plan) {
    const Goal& goal = domain_.goals[aim.goal];
    aim.refusals = 0;
    if (agent.aim) {
        imagined_ = agent.beliefs;  // As they would be, once what was taken has gone back.
        for (auto holding = agent.holdings.rbegin(); holding != agent.holdings.rend(); ++holding) {
            for (const Mark& mark : holding->marks) {
                if (holding->is_for_this_plan) imagined_[mark.fact] = mark.before;
            }
        }
        const bool lapses = holds(domain_, goal.when, agent.beliefs) && !holds(domain_, goal.when, imagined_);
        std::vector<GoalSlot*> put_aside{agent.aim};
        for (GoalSlot& each : agent.aims) {
            if (each.is_put_aside && &each != &aim) put_aside.push_back(&each);
        }
        give_up(agent, "\"" + goal.name + "\" is more urgent", lapses || !can_follow(plan, imagined_));
        for (GoalSlot* each : put_aside) each->is_put_aside = true;
        look(agent);
        imagined_ = agent.beliefs;
        if (!can_follow(plan, imagined_)) return want(agent, &aim);
    }
    agent.aim = &aim, agent.plan = plan, agent.step = 0, agent.minds_when = true;
    count(agent, &Totals::plans_made);
    note("plan", &agent, "goal", goal.name);
    reserve(agent);
    if (!plan.empty()) start_next(agent);
}

inline bool World::can_follow(const std::vector<int>& plan, Beliefs& beliefs) const {
    for (const int index : plan) {
        const Action& action = domain_.actions[index];
        if (!requisites_hold(domain_, action, beliefs)) return false;
        for (const Effect& effect : action.effects) {  // An amount reads only facts that no action changes.
            beliefs[effect.fact] =
                result_of(domain_, effect, amount_of(domain_, effect, beliefs), beliefs[effect.fact]);
        }
        follow_formulas(domain_, beliefs);
    }
    return true;
}

}  // namespace goap
