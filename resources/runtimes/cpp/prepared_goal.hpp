// What can matter to one goal of one kind of agent, whatever the Beliefs are.
#pragma once

#include "expression.hpp"

namespace goap {

// Whether it can be the change after which the test passes, if it is used often enough.
inline bool can_meet(const Effect& effect, const Requisite& test) {
    if (effect.fact != test.fact) return false;
    if (effect.amount >= 0) return true;
    if (!effect.adds) return test.accepts(effect.number);
    if (test.negated) return effect.number != 0;
    return effect.number > 0 ? test.low != INT64_MIN : effect.number < 0 && test.high != INT64_MAX;
}

struct PreparedGoal {
    struct Move {
        int action = 0;
        std::vector<int> needs, meets;  // Indexes into tests.
    };

    std::vector<Move> moves;
    std::vector<Requisite> tests;  // The plain ones, the goal's first.
    int goal_tests = 0;
    std::vector<int> facts;          // All that a plan depends on.
    std::vector<int> changing;       // Those of them that a move changes. A state is made of these.
    std::vector<int> slots;          // For each fact, its place among the changing, or -1.
    std::vector<std::int32_t> caps;  // For each of the changing: no test tells higher values apart.

    PreparedGoal(const Domain& domain, int kind, int goal)
        : slots(domain.facts.size(), -1), roles_(domain.facts.size(), Role::Idle) {
        want(domain, domain.goals[goal]);
        goal_tests = count_of(tests);
        std::vector<bool> is_taken(domain.actions.size());
        for (bool has_grown = true; has_grown;) {
            has_grown = false;
            for (int index = 0; index < count_of(domain.actions); ++index) {
                const Action& action = domain.actions[index];
                if (is_taken[index] || !action.is_for(kind) || !helps(domain, action)) continue;
                is_taken[index] = has_grown = true;
                want(domain, action);
                watch(domain, action.cost_formula);
            }
        }
        for (int index = 0; index < count_of(domain.actions); ++index) {
            if (is_taken[index]) add_move(domain, index);
        }
        for (int fact = 0; fact < count_of(domain.facts); ++fact) {
            if (roles_[fact] != Role::Idle) facts.push_back(fact);
        }
        for (const int fact : changing) caps.push_back(cap_of(domain, fact));
    }

private:
    // A watched fact is read by a formula, so that any change to it may help.
    enum class Role { Idle, Tested, Watched };

    int test_index(const Requisite& test) {
        for (int at = 0; at < count_of(tests); ++at) {
            const Requisite& known = tests[at];
            if (known.fact == test.fact && known.low == test.low && known.high == test.high &&
                known.negated == test.negated) {
                return at;
            }
        }
        tests.push_back(test);
        return count_of(tests) - 1;
    }

    void want(const Domain& domain, const Domino& domino) {
        for (const Requisite& test : domino.requisites) {
            if (domain.facts[test.fact].follows) {
                watch_fact(domain, test.fact);
            } else {
                test_index(test);
                if (roles_[test.fact] == Role::Idle) roles_[test.fact] = Role::Tested;
            }
        }
        for (const int condition : domino.conditions) watch(domain, condition);
    }

    void watch(const Domain& domain, int expression) {
        if (expression < 0) return;
        for (const Term& term : domain.expressions[expression]) {
            if (term.code == Code::Fact) watch_fact(domain, term.fact);
        }
    }

    void watch_fact(const Domain& domain, int fact) {
        if (roles_[fact] == Role::Watched) return;
        roles_[fact] = Role::Watched;
        if (domain.facts[fact].follows) watch(domain, domain.facts[fact].formula);
    }

    // Any other action can be cut from a plan. Setting a counter may bring a test nearer.
    bool helps(const Domain& domain, const Action& action) const {
        for (const Effect& effect : action.effects) {
            const Role role = roles_[effect.fact];
            const bool sets_counter = !effect.adds && domain.facts[effect.fact].kind == Fact::Kind::Counter;
            if (role == Role::Watched || (role == Role::Tested && sets_counter)) return true;
            for (int at = 0; role == Role::Tested && at < count_of(tests); ++at) {
                if (can_meet(effect, tests[at])) return true;
            }
        }
        return false;
    }

    void add_move(const Domain& domain, int index) {
        Move& move = moves.emplace_back();
        move.action = index;
        for (const Requisite& test : domain.actions[index].requisites) {
            if (!domain.facts[test.fact].follows) move.needs.push_back(test_index(test));
        }
        for (const Effect& effect : domain.actions[index].effects) {
            if (roles_[effect.fact] == Role::Idle) continue;
            watch(domain, effect.amount);
            if (slots[effect.fact] < 0) {
                slots[effect.fact] = count_of(changing);
                changing.push_back(effect.fact);
            }
            for (int at = 0; at < count_of(tests); ++at) {
                if (can_meet(effect, tests[at])) move.meets.push_back(at);
            }
        }
    }

    // A counter that nothing takes from stays past its last test, once it is there.
    std::int32_t cap_of(const Domain& domain, int fact) const {
        bool only_grows = roles_[fact] == Role::Tested;
        for (const Move& move : moves) {
            for (const Effect& effect : domain.actions[move.action].effects) {
                if (effect.fact == fact && effect.adds && (effect.number < 0 || effect.amount >= 0)) {
                    only_grows = false;
                }
            }
        }
        std::int64_t cap = only_grows ? INT64_MIN : INT64_MAX;
        for (const Requisite& test : tests) {
            const std::int64_t edge = test.high == INT64_MAX ? test.low : test.high + 1;
            if (test.fact == fact && edge > cap) cap = edge;
        }
        return domain.facts[fact].clamp(cap);
    }

    std::vector<Role> roles_;
};

}  // namespace goap
