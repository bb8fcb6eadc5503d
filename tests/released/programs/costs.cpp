// costs EXPORT GOAL KIND ...: prints each cheapest cost in thousandths.
#include <fstream>
#include <iostream>
#include <sstream>

// The released headers never move, and these two build faster than all of goap.hpp.
#include "goap/loader.hpp"
#include "goap/planner.hpp"

template <class List>
int index_named(const List& list, const std::string& name) {
    for (int index = 0; index < goap::count_of(list); ++index) {
        if (list[index].name == name) return index;
    }
    return -1;
}

int main(int count, char** arguments) {
    std::stringstream text;
    text << std::ifstream(arguments[1], std::ios::binary).rdbuf();
    goap::Domain domain;
    std::string error;
    if (!goap::load(text.str(), domain, error)) return std::cerr << error, 1;

    goap::Planner planner(domain);
    for (int at = 2; at < count; at += 2) {
        const int kind = index_named(domain.kinds, arguments[at + 1]);
        planner.begin(index_named(domain.goals, arguments[at]), goap::thoughts_of(domain, kind), kind);
        const goap::Status status = planner.advance();
        if (status == goap::Status::Found) std::cout << planner.cost() << '\n';
        else std::cout << (status == goap::Status::Impossible ? "Impossible\n" : "Unsettled\n");
    }
}
