// calls EXPORT TEST: a game's use of the C++ runtime, on the Camp project.
// The manual's Unreal sample shares this program, since each build of the runtime is slow.
#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

// First, so that the runtime meets the macros of Unreal.
#include "unreal.h"

#include "CampIds.hpp"
#include "goap/goap.hpp"

using namespace CampIds;

static std::map<std::string, void (*)()> tests;
static goap::Domain domain;
static std::string text;
constexpr int kPlenty = 100;  // Of ticks, for anything that happens in the camp.

#define TEST(name)                                                         \
    static void name();                                                    \
    [[maybe_unused]] static const auto name##_entry = tests[#name] = name; \
    static void name()

#define EXPECT(...) \
    if (!(__VA_ARGS__)) std::cerr << "calls.cpp:" << __LINE__ << ": " #__VA_ARGS__ "\n", std::exit(1)

static std::string text_of(const char* path) {
    std::stringstream file;
    file << std::ifstream(path, std::ios::binary).rdbuf();
    return file.str();
}

static void tick(goap::World& world) {
    for (int left = kPlenty; left > 0; --left) world.tick();
}

static std::string names(const std::vector<goap::Thing>& things) {
    std::string all;
    for (const goap::Thing& thing : things) all += thing.name + ";";
    return all;
}

TEST(the_unreal_sample_walks_a_nurse) {
    FWard ward;
    AActor nurse, patient;
    for (const char* place : {"reception", "waiting-room", "ward", "lounge", "street"}) ward.Places[place] = {place};
    EXPECT(ward.Begin({text_of("Hospital.json")}, &nurse, &patient));
    std::set<std::string> visited;
    for (int frame = 0; frame < 200; ++frame) ward.Tick(), visited.insert(nurse.GetActorLocation().Place);
    EXPECT(visited.count("waiting-room") && visited.count("ward"));
}

TEST(a_damaged_or_newer_export_is_an_error) {
    goap::Domain other;
    std::string error;
    EXPECT(!goap::load(text.substr(0, text.size() / 2), other, error) && !error.empty());
    EXPECT(!goap::load(R"({"format": "goap-game", "version": 9999})", other, error) && !error.empty());
}

TEST(a_domain_tells_what_it_holds) {
    EXPECT(domain.name == "Camp" && !domain.fingerprint.empty());
    EXPECT(Facts::kLogs.id == "logs" && Actions::kChop.id == "chop");
    const goap::Fact& logs = domain.facts[domain.index_of(Facts::kLogs)];
    EXPECT(logs.id == "logs" && logs.name == "wood" && logs.kind == goap::Fact::Kind::Counter);
    EXPECT(logs.low == 0 && logs.high == 10 && logs.start == 0 && logs.clamp(11) == 10);
    EXPECT(logs.scope == goap::Fact::Scope::Own && !logs.is_shared() && !logs.sensed && !logs.follows);
    const goap::Fact& at = domain.facts[domain.index_of(Facts::kAt)];
    EXPECT(at.kind == goap::Fact::Kind::Choice && at.values[at.start] == "camp");
    const goap::Fact& axes = domain.facts[domain.index_of(Facts::kAxes)];
    EXPECT(axes.scope == goap::Fact::Scope::Queue && axes.things.size() == 2 && !axes.takes_agents());
    EXPECT(domain.facts[domain.index_of(Facts::kStock)].scope == goap::Fact::Scope::Shared);
    EXPECT(domain.facts[domain.index_of(Facts::kFed)].kind == goap::Fact::Kind::Flag);
    const goap::Goal& goal = domain.goals[domain.index_of(Goals::kGather)];
    EXPECT(goal.id == "gather" && goal.name == "Gather" && goal.data.at("bark") == "Timber");
    EXPECT(goal.pursuit == goap::Goal::Pursuit::Again && !goal.is_for(domain.index_of(Kinds::kGuest)));
    EXPECT(goal.pursuit != goap::Goal::Pursuit::Once && goal.pursuit != goap::Goal::Pursuit::Last);
    const goap::AgentKind& kind = domain.kinds[domain.index_of(Kinds::kGuest)];
    EXPECT(kind.id == "guest" && kind.name == "Guest");
    EXPECT(domain.index_of(goap::GoalId{"?"}) == -1);
}

TEST(an_agent_reaches_its_goals_within_the_budget) {
    goap::World world(domain);
    EXPECT(world.requests_per_tick > 0 && world.states_per_turn > 0);
    world.requests_per_tick = 2;
    world.states_per_turn = 1;
    const goap::AgentId id = world.spawn(Kinds::kWoodcutter);
    tick(world);
    EXPECT(world.ticks() == kPlenty && world.get(Facts::kLogs, id) == 1);
    const goap::Totals& totals = world.totals();
    EXPECT(totals.goals_reached == 2 && totals.plans_made >= 2 && totals.replans >= 0 && totals.failures == 0);
    EXPECT(totals.busy > 0 && totals.waiting >= 0 && totals.idle > 0);
    EXPECT(world.agent(id)->totals.goals_reached == 2);
}

TEST(only_a_rehearsal_has_the_cast_and_writes_a_sensed_fact) {
    goap::World game(domain, 7), rehearsal(domain, 7, true);
    const goap::AgentId real = game.spawn(Kinds::kHunter), staged = rehearsal.spawn(Kinds::kHunter);
    tick(game), tick(rehearsal);
    EXPECT(game.agents().size() == 1 && game.get(Facts::kFed, real) == 0);
    EXPECT(rehearsal.agents().size() == 3 && rehearsal.get(Facts::kFed, staged) == 1);
}

TEST(agents_come_and_go) {
    goap::World world(domain);
    const goap::AgentId ann = world.spawn(Kinds::kGuest, "Ann"), anyone = world.spawn();
    const goap::Agent* const agent = world.agent(ann);
    EXPECT(agent->name == "Ann" && agent->id.number == ann.number && agent->kind == domain.index_of(Kinds::kGuest));
    EXPECT(world.remove(ann) && !world.agent(ann) && !world.remove(ann));
    EXPECT(world.agents().size() == 1 && world.agents()[0]->id.number == anyone.number);
}

TEST(facts_are_set_adjusted_and_cleared) {
    goap::World world(domain);
    const goap::AgentId id = world.spawn(Kinds::kGuest);
    EXPECT(world.set(Facts::kLogs, 99, id) && world.adjust(Facts::kLogs, -1, id) && world.get(Facts::kLogs, id) == 9);
    EXPECT(world.clear(Facts::kLogs, id) && world.get(Facts::kLogs, id) == 0);
    EXPECT(world.set(Facts::kStock, 3) && world.adjust(Facts::kStock, 2) && world.get(Facts::kStock) == 5);
    EXPECT(world.clear(Facts::kStock) && world.get(Facts::kStock) == 0);
    EXPECT(world.set_choice(Facts::kAt, "forest", id));
    EXPECT(domain.facts[domain.index_of(Facts::kAt)].values[world.get(Facts::kAt, id)] == "forest");
    EXPECT(world.set(Facts::kDaylight, false, id) && world.get(Facts::kGloomy, id) == 1);
    EXPECT(world.set(Facts::kGloomy, false, id) && world.get(Facts::kGloomy, id) == 0);
    EXPECT(world.clear(Facts::kGloomy, id) && world.get(Facts::kGloomy, id) == 1);
}

TEST(a_queue_holds_names_or_agents) {
    goap::World world(domain);
    EXPECT(world.add_to_queue(Facts::kAxes, {"spare axe", {}}) && world.remove_from_queue(Facts::kAxes, {"old axe", {}}));
    EXPECT(names(world.things(Facts::kAxes)) == "new axe;spare axe;");
    const goap::Thing guest{"", world.spawn(Kinds::kGuest)};
    EXPECT(world.add_to_queue(Facts::kGuests, guest) && world.things(Facts::kGuests).at(0) == guest);
    EXPECT(world.things(Facts::kGuests).at(0).agent.number == guest.agent.number);
    EXPECT(world.remove_from_queue(Facts::kGuests, guest) && world.things(Facts::kGuests).empty());
}

TEST(an_action_that_waits_runs_until_the_game_reports) {
    goap::World world(domain);
    const goap::AgentId id = world.spawn(Kinds::kWoodcutter);
    std::string heard;
    goap::Activity chop;
    int ticks = 0;
    goap::Hooks hooks;
    hooks.start = [&](const goap::Activity& activity) { heard += "start;", chop = activity; };
    hooks.tick = [&](const goap::Activity&) { ++ticks; };
    hooks.finish = [&](const goap::Activity&) { heard += "finish;"; };
    hooks.abort = [&](const goap::Activity&) { heard += "abort;"; };
    hooks.waits = true;
    EXPECT(world.bind(Actions::kChop, hooks));
    tick(world);
    EXPECT(heard == "start;" && ticks > 0 && chop.agent.number == id.number && chop.started < world.ticks());
    const goap::Action& action = *chop.action;
    EXPECT(action.id == "chop" && action.name == "Chop" && action.data.at("animation") == "swing");
    EXPECT(action.arguments.empty() && world.agent(id)->activity.action == chop.action);
    world.fail(chop), tick(world);
    world.succeed(chop), tick(world);
    EXPECT(heard == "start;abort;start;finish;" && world.get(Facts::kLogs, id) == 1);
}

TEST(a_removed_agent_aborts_and_gives_back_what_it_holds) {
    goap::World world(domain);
    const goap::AgentId id = world.spawn(Kinds::kWoodcutter);
    std::string place;
    const auto abort = [&](const goap::Activity& walk) { place = walk.action->arguments.at("place"); };
    EXPECT(world.bind(Actions::kGo, {nullptr, nullptr, nullptr, abort, true}));
    tick(world);
    EXPECT(names(world.things(Facts::kAxes, id)) == "old axe;" && world.remove(id));
    EXPECT(place == "forest" && names(world.things(Facts::kAxes)) == "old axe;new axe;");
}

TEST(sensors_are_polled_or_asked_when_needed) {
    goap::World world(domain);
    const goap::AgentId id = world.spawn(Kinds::kWoodcutter);
    int polls = 0;
    EXPECT(world.set(Facts::kDaylight, false, id));
    EXPECT(world.add_sensor(Facts::kDaylight, [&](goap::AgentId asked) { return asked.number == id.number; }, 0));
    EXPECT(world.add_sensor(Facts::kFed, [](goap::AgentId) { return true; }));
    EXPECT(world.add_sensor(Facts::kStock, [&](goap::AgentId) { return ++polls, 42; }, 10));
    tick(world);
    EXPECT(world.get(Facts::kLogs, id) == 1 && world.get(Facts::kFed, id) == 1 && world.get(Facts::kStock) == 42);
    EXPECT(std::abs(polls - kPlenty / 10) <= 1);
}

TEST(a_goal_generator_changes_what_was_designed) {
    goap::World world(domain);
    const goap::AgentId id = world.spawn(Kinds::kWoodcutter);
    std::int64_t designed = 0;
    world.goal_generator = [&](goap::AgentId, const goap::Goal& goal, std::int64_t& priority, bool& applies) {
        if (goal.id == Goals::kGather.id) designed = priority, applies = false;
    };
    tick(world);
    EXPECT(designed == 2000 && world.get(Facts::kRested, id) == 1 && world.get(Facts::kLogs, id) == 0);
}

TEST(a_call_that_makes_no_sense_returns_false) {
    goap::World world(domain);
    const goap::AgentId id = world.spawn(Kinds::kGuest);
    EXPECT(world.spawn(goap::KindId{"?"}).number == 0 && !world.bind(goap::ActionId{"?"}, {}));
    EXPECT(!world.set(goap::FactId{"?"}, 1, id) && !world.set(Facts::kLogs, 1));
    EXPECT(!world.set_choice(Facts::kAt, "moon", id) && !world.adjust(Facts::kAt, 1, id));
    EXPECT(!world.add_to_queue(Facts::kStock, {"log", {}}) && !world.remove_from_queue(Facts::kAxes, {"?", {}}));
}

TEST(the_planner_searches_a_budget_at_a_time) {
    const int kind = domain.index_of(Kinds::kWoodcutter), gather = domain.index_of(Goals::kGather);
    goap::Beliefs beliefs = goap::thoughts_of(domain, kind);
    goap::Planner planner(domain);
    planner.most_states = 1000;
    planner.begin(gather, beliefs, kind);
    while (planner.advance(1) == goap::Status::Searching) continue;
    EXPECT(planner.status() == goap::Status::Found && planner.cost() == 4500 && planner.expanded() >= 0);
    const std::vector<int> plan = planner.plan();
    EXPECT(plan.size() == 3 && domain.actions[plan[2]].name == "Chop" && planner.mistaken_action() == -1);

    planner.begin(gather, beliefs, kind, {plan[2]});
    EXPECT(planner.advance() == goap::Status::Impossible && planner.status() != goap::Status::GaveUp);
    planner.begin(-1, goap::thoughts_of(domain));
    EXPECT(planner.status() == goap::Status::Mistake);

    beliefs[domain.index_of(Facts::kDaylight)] = 0;
    goap::compute_facts(domain, kind, beliefs);
    EXPECT(beliefs[domain.index_of(Facts::kGloomy)] == 1);
}

TEST(a_recorder_writes_whole_lines_while_it_lives) {
    goap::World world(domain);
    std::string recording;
    {
        const goap::Recorder recorder(world, [&](const std::string& line) { recording += line; });
        world.tick(), world.tick();
    }
    world.tick();
    int lines = 0;
    for (const char letter : recording) lines += letter == '\n';
    EXPECT(lines == 4 && recording.find("goap-recording") < recording.find('\n'));
}

int main(int, char** arguments) {
    text = text_of(arguments[1]);
    std::string error;
    if (!goap::load(text, domain, error)) return std::cerr << error, 1;
    tests.at(arguments[2])();
}
