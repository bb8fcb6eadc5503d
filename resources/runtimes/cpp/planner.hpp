// An exact A*: the lowest cost, then the fewest steps. It works for a budget at a time, and keeps
// its memory from one search to the next, so that once it is warm it allocates nothing.
#pragma once

#include <algorithm>
#include <utility>

#include "prepared_goal.hpp"

namespace goap {

enum class Status { Searching, Found, Impossible, GaveUp, Mistake };

class Planner {
public:
    int most_states = 200000;

    // The domain must outlive it.
    explicit Planner(const Domain& domain) : domain_(&domain) {}

    Status status() const { return status_; }
    const std::vector<int>& plan() const { return plan_; }  // Indexes of actions.
    std::int64_t cost() const { return cost_; }
    int expanded() const { return expanded_; }
    int mistaken_action() const { return mistaken_; }  // Its cost or an amount has no proper result.

    const PreparedGoal& routine(int kind, int goal) {
        return prepared_goals_.try_emplace({kind, goal}, *domain_, kind, goal).first->second;
    }

    // With a kind of -1 it may use every action. An index out of range is a Mistake.
    void begin(int goal, const Beliefs& beliefs, int kind = -1, const std::vector<int>& left_out = {}) {
        plan_.clear();
        cost_ = 0, expanded_ = 0, mistaken_ = -1;
        status_ = Status::Mistake;
        if (goal < 0 || goal >= count_of(domain_->goals) || beliefs.size() != domain_->facts.size()) return;
        if (kind < -1 || kind >= count_of(domain_->kinds)) return;
        prepared_ = &routine(kind, goal);
        goal_ = &domain_->goals[goal];
        beliefs_ = beliefs;
        nodes_.clear(), states_.clear(), frontier_.clear();
        status_ = choose_moves(left_out) ? Status::Searching : Status::Impossible;
        rehash(64);
        next_.clear();
        for (int slot = 0; slot < width(); ++slot) {
            next_.push_back((std::min)(beliefs[prepared_->changing[slot]], prepared_->caps[slot]));
        }
        arrive({0, 0, -1, -1, false});
    }

    // Expands at most so many states.
    Status advance(int budget = INT32_MAX) {
        while (status_ == Status::Searching && budget > 0) {
            if (frontier_.empty()) return status_ = Status::Impossible;
            if (count_of(nodes_) > most_states) return status_ = Status::GaveUp;
            std::pop_heap(frontier_.begin(), frontier_.end());
            const int node = frontier_.back().node;
            frontier_.pop_back();
            if (!nodes_[node].is_expanded) --budget, expand(node);
        }
        return status_;
    }

private:
    struct Node {
        std::int64_t cost;
        int steps, parent, action;
        bool is_expanded;
    };

    struct Entry {
        std::int64_t promise;
        int steps, node;

        // The heap has its greatest on top, so the worse is the lesser.
        bool operator<(const Entry& other) const {
            if (promise != other.promise) return promise > other.promise;
            return steps != other.steps ? steps > other.steps : node > other.node;
        }
    };

    int width() const { return count_of(prepared_->changing); }
    const std::int32_t* state_of(int node) const { return states_.data() + std::ptrdiff_t{node} * width(); }

    // Keeps the moves that could run if nothing were ever undone, and says whether the goal could
    // then hold. It also finds the least that meeting each of the goal's tests can cost.
    bool choose_moves(const std::vector<int>& left_out) {
        is_met_.clear(), actions_.clear();
        for (const Requisite& test : prepared_->tests) is_met_.push_back(test.accepts(beliefs_[test.fact]));
        is_chosen_.assign(prepared_->moves.size(), false);
        least_.assign(prepared_->tests.size(), kOutOfReach);
        for (bool has_grown = true; has_grown;) {
            has_grown = false;
            for (int at = 0; at < count_of(prepared_->moves); ++at) {
                const PreparedGoal::Move& move = prepared_->moves[at];
                if (is_chosen_[at] || !are_met(move.needs) || contains(left_out, move.action)) continue;
                is_chosen_[at] = has_grown = true;
                const Action& action = domain_->actions[move.action];
                for (const int test : move.meets) {
                    is_met_[test] = true;
                    least_[test] = (std::min)(least_[test], action.cost_formula < 0 ? action.cost : 0);
                }
            }
        }
        for (int at = 0; at < count_of(prepared_->moves); ++at) {
            if (is_chosen_[at]) actions_.push_back(prepared_->moves[at].action);
        }
        return std::count(is_met_.begin(), is_met_.begin() + prepared_->goal_tests, false) == 0;
    }

    bool are_met(const std::vector<int>& tests) const {
        return std::all_of(tests.begin(), tests.end(), [this](int test) { return is_met_[test] != 0; });
    }

    // Each unmet test of the goal takes at least one more step.
    std::int64_t estimate() const {
        std::int64_t most = 0;
        for (int at = 0; at < prepared_->goal_tests; ++at) {
            const int slot = prepared_->slots[prepared_->tests[at].fact];
            if (slot >= 0 && !prepared_->tests[at].accepts(next_[slot])) most = (std::max)(most, least_[at]);
        }
        return most;
    }

    void expand(int node) {
        ++expanded_;
        nodes_[node].is_expanded = true;
        for (int slot = 0; slot < width(); ++slot) beliefs_[prepared_->changing[slot]] = state_of(node)[slot];
        follow_formulas(*domain_, beliefs_);
        if (requisites_hold(*domain_, *goal_, beliefs_)) return finish(node);
        for (const int index : actions_) {
            const Action& action = domain_->actions[index];
            if (!requisites_hold(*domain_, action, beliefs_)) continue;
            const std::int64_t price = cost_of(*domain_, action, beliefs_);
            next_.assign(state_of(node), state_of(node) + width());
            if (price < 0 || price > kHighestCost || !apply(action)) {
                status_ = Status::Mistake, mistaken_ = index;
                return;
            }
            arrive({nodes_[node].cost + price, nodes_[node].steps + 1, node, index, false});
        }
    }

    bool apply(const Action& action) {
        for (const Effect& effect : action.effects) {
            const int slot = prepared_->slots[effect.fact];
            if (slot < 0) continue;
            const std::int64_t amount = amount_of(*domain_, effect, beliefs_);
            if (amount == kNoResult) return false;
            next_[slot] = (std::min)(result_of(*domain_, effect, amount, next_[slot]), prepared_->caps[slot]);
        }
        return true;
    }

    // Comes to the state in next_ by this way.
    void arrive(const Node& way) {
        const std::int64_t rest = estimate();
        if (rest == kOutOfReach) return;
        int& known = bucket_of(next_.data());
        if (known < 0) {
            known = count_of(nodes_);
            nodes_.push_back(way);
            states_.insert(states_.end(), next_.begin(), next_.end());
        } else if (std::pair(way.cost, way.steps) < std::pair(nodes_[known].cost, nodes_[known].steps)) {
            nodes_[known] = way;
        } else {
            return;
        }
        frontier_.push_back({way.cost + rest, way.steps, known});
        std::push_heap(frontier_.begin(), frontier_.end());
        if (2 * nodes_.size() > buckets_.size()) rehash(4 * buckets_.size());
    }

    // The one that holds the state's node, or the free one in which it belongs.
    int& bucket_of(const std::int32_t* state) {
        std::uint64_t hash = 0;
        for (int slot = 0; slot < width(); ++slot) {
            hash = (hash + static_cast<std::uint32_t>(state[slot])) * 0x9E3779B97F4A7C15u;
            hash ^= hash >> 32;
        }
        for (;; ++hash) {
            int& node = buckets_[hash & (buckets_.size() - 1)];
            if (node < 0 || std::equal(state, state + width(), state_of(node))) return node;
        }
    }

    void rehash(std::size_t size) {
        buckets_.assign(size, -1);
        for (int node = 0; node < count_of(nodes_); ++node) bucket_of(state_of(node)) = node;
    }

    void finish(int node) {
        status_ = Status::Found;
        cost_ = nodes_[node].cost;
        for (; nodes_[node].parent >= 0; node = nodes_[node].parent) plan_.push_back(nodes_[node].action);
        std::reverse(plan_.begin(), plan_.end());
    }

    static constexpr std::int64_t kOutOfReach = INT64_MAX, kHighestCost = 1000000 * kThousand;

    const Domain* domain_;
    std::map<std::pair<int, int>, PreparedGoal> prepared_goals_;
    const PreparedGoal* prepared_ = nullptr;
    const Goal* goal_ = nullptr;
    Status status_ = Status::Impossible;
    std::int64_t cost_ = 0;
    int expanded_ = 0, mistaken_ = -1;
    Beliefs beliefs_, next_, states_;
    std::vector<char> is_met_, is_chosen_;
    std::vector<std::int64_t> least_;
    std::vector<int> actions_, buckets_, plan_;
    std::vector<Node> nodes_;
    std::vector<Entry> frontier_;
};

}  // namespace goap
