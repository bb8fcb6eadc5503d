// Serves requests for plans first come, first served, with a budget of work for each.
#pragma once

#include "world.hpp"

namespace goap {

constexpr int kMostAtOnce = 8;  // Long searches.

// It also leaves in left_out_ the actions that the agent may not use.
inline void World::describe(Agent& agent, const GoalSlot& aim, Situation& situation) {
    look(agent);
    left_out_.clear();
    for (const auto& each : agent.left_out_until) {
        if (each.second > now_) left_out_.push_back(each.first);
    }
    const PreparedGoal& prepared = planner_->routine(agent.kind, aim.goal);
    situation.assign({agent.kind, aim.goal});
    for (const int fact : prepared.facts) {
        const int slot = prepared.slots[fact];
        situation.push_back(slot < 0 ? agent.beliefs[fact] : (std::min)(agent.beliefs[fact], prepared.caps[slot]));
    }
    situation.insert(situation.end(), left_out_.begin(), left_out_.end());
}

// With no aim it withdraws. An agent that only changes its mind keeps its place in line.
inline void World::want(Agent& agent, GoalSlot* aim) {
    if (aim == agent.wanted) return;
    const auto place = agent.wanted ? std::find(waiting_.begin(), waiting_.end(), &agent) : waiting_.end();
    if (place == waiting_.end()) {
        const auto is_its = [&](const LongSearch& each) { return each.agent == &agent; };
        unfinished_.erase(std::remove_if(unfinished_.begin(), unfinished_.end(), is_its), unfinished_.end());
        if (aim) waiting_.push_back(&agent);
    } else if (!aim) {
        left_waiting_ -= place - waiting_.begin() < left_waiting_;
        waiting_.erase(place);
    }
    agent.wanted = aim;
    if (aim) describe(agent, *aim, agent.asked_in);
}

// From the Beliefs that it has now, not those that it had when it asked.
inline void World::begin(Agent& agent, Planner& planner) {
    sense_lazily(agent, planner_->routine(agent.kind, agent.wanted->goal).facts);
    describe(agent, *agent.wanted, agent.asked_in);
    planner.begin(agent.wanted->goal, agent.beliefs, agent.kind, left_out_);
}

// Among the requests of one tick, whoever has been refused for longest comes first.
inline void World::serve() {
    const auto since = [this](const Agent* one) { return one->wanted->refusals ? one->wanted->first_refused : now_; };
    const auto is_older = [&](const Agent* a, const Agent* b) { return since(a) < since(b); };
    const auto first_new = waiting_.begin() + left_waiting_;
    for (auto each = first_new; each != waiting_.end(); ++each) {
        std::rotate(std::upper_bound(first_new, each, *each, is_older), each, each + 1);
    }
    if (!unfinished_.empty()) serve_long_search();
    for (int turn = 0; turn < requests_per_tick && !waiting_.empty(); ++turn) serve_first();
}

// Those who asked the same share its turn, if that is still what they would ask.
inline void World::serve_first() {
    Agent& first = *waiting_.front();
    waiting_.pop_front();
    sharers_.clear();
    for (Agent* other : waiting_) {
        if (other->asked_in == first.asked_in) sharers_.push_back(other);
    }
    begin(first, *planner_);
    if (planner_->advance(states_per_turn) == Status::Searching) {
        const bool goes_on = count_of(unfinished_) < kMostAtOnce;
        unfinished_.push_back(
            {&first, goes_on ? std::exchange(planner_, std::make_unique<Planner>(domain_)) : nullptr});
        return;
    }
    const auto differs = [&](Agent* other) {
        sense_lazily(*other, planner_->routine(other->kind, other->wanted->goal).facts);
        describe(*other, *other->wanted, other->asked_in);
        return other->asked_in != first.asked_in;
    };
    sharers_.erase(std::remove_if(sharers_.begin(), sharers_.end(), differs), sharers_.end());
    take_answer(first, *planner_);
    for (Agent* other : sharers_) {
        waiting_.erase(std::find(waiting_.begin(), waiting_.end(), other));
        take_answer(*other, *planner_);
    }
}

// They take turns in a line of their own, and so hold up no other request.
inline void World::serve_long_search() {
    LongSearch search = std::move(unfinished_.front());
    unfinished_.pop_front();
    if (!search.planner) search.planner = std::make_unique<Planner>(domain_), begin(*search.agent, *search.planner);
    if (search.planner->advance(states_per_turn) != Status::Searching)
        return take_answer(*search.agent, *search.planner);
    unfinished_.insert(unfinished_.begin() + (std::min)(count_of(unfinished_), kMostAtOnce - 1), std::move(search));
}

}  // namespace goap
