"""The conformance suite: what the Python engine answers, each runtime must answer."""

import json
import random
from contextlib import suppress

import pytest

from goap_editor import GoapError
from goap_editor.compiler.compile import compile_project
from goap_editor.formats.export.writer import write_game
from goap_editor.formats.loading import project_from_text
from goap_editor.language.evaluator import evaluate
from goap_editor.model.agent_kinds import focused
from goap_editor.planning.search import Search
from goap_editor.runtime.planner import states_expanded
from goap_editor.simulation.runtime_load import loads
from goap_editor.work import finish
from tests.support.projects import CASES, FROZEN, SAMPLES, action, from_json, project, sample
from tests.support.random_domains import random_domain
from tests.support.random_formulas import random_rich_domain
from tests.support.stack_machine import run_postfix

STATUSES = ["searching", "found", "impossible", "gave-up", "mistake"]
FILES = [*sorted(SAMPLES.glob("*.goap.json")), *sorted(CASES.glob("*.goap.json"))]
SEEDS = range(100)


def compare(runtime, designed):
    """Returns the statuses."""
    export, statuses = runtime.load(designed), []
    kinds = [(-1, ""), *((each["index"], each["name"]) for each in export["kinds"])]
    for number, kind in kinds:
        domain = compile_project(focused(designed, kind))
        for goal in domain.goals:
            index = next(each["index"] for each in export["goals"] if each["name"] == goal.name)
            status, cost, names, expanded, allocations = runtime.ask("plan", index, number)
            search = Search(domain, goal)
            while search.wants_work(1):
                search.step()
            assert (STATUSES[status], allocations) == (search.status, 0)
            assert expanded == finish(states_expanded(domain, goal, 20_000))
            if search.plans:
                assert (cost, len(names)) == (search.plans[0].cost, len(search.plans[0].steps))
                assert price(domain, goal, names) == cost
            statuses.append(search.status)
    return statuses


def price(domain, goal, names):
    actions, beliefs, total = {each.name: each for each in domain.actions}, list(domain.start), 0
    for name in names:
        step = actions[name].case_for(beliefs)
        total += step.cost
        for effect in step.effects:
            beliefs[effect.fact.index] = effect.result(beliefs[effect.fact.index])
    assert goal.holds(tuple(beliefs))
    return total


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_samples_and_cases(runtime, path, request):
    if path.name == "veteran.goap.json":
        reason = "The runtimes' blind search gives up on it, as the export warns."
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert compare(runtime, project_from_text(path.read_text("utf-8")))


@pytest.mark.parametrize("make", [random_domain, random_rich_domain])
def test_random_domains(runtime, make):
    statuses = [status for seed in SEEDS for status in compare(runtime, from_json(make(seed)))]
    assert {"found", "impossible"} <= set(statuses)


def test_random_expressions(runtime):
    for seed in SEEDS:
        export, dice = runtime.load(from_json(random_rich_domain(seed))), random.Random(seed)
        beliefs = [
            dice.randint(max(fact["minimum"], -99), min(fact["maximum"], 99))
            for fact in export["facts"]
        ]
        results = runtime.ask("evaluate", *beliefs)
        for result, each in zip(results, export["expressions"], strict=True):
            with suppress(ZeroDivisionError):  # The next test is about those.
                assert result == run_postfix(each["terms"], beliefs)


@pytest.mark.parametrize(
    "formula",
    ["a * b * c", "a * b / c", "a / b * c / 7", "a * b + a * c", "1 if b == 0 else a / b / 3 - c"],
)
def test_arithmetic_at_its_edges(runtime, formula):
    thoughts = dict.fromkeys("abc", 1)
    designed = project(action("Do", "", "x", cost=f"abs({formula})"), goal="x", thoughts=thoughts)
    export, dice = runtime.load(designed), random.Random(formula)
    cost = compile_project(designed).actions[0].cost
    edges = [0, 1, -1, 2, 3, -7, 2000, 2**31 - 1, -(2**31), 4_294_967, 96_038_388]
    for _ in range(300):
        beliefs = [
            dice.choice(edges) if fact["name"] in thoughts else 0 for fact in export["facts"]
        ]
        try:
            expected = evaluate(cost, beliefs)
        except GoapError:
            expected = None
        assert runtime.ask("evaluate", *beliefs) == [expected], beliefs


def test_the_frozen_export_loads(runtime):
    assert runtime.load_bytes((FROZEN / "game-v1.json").read_bytes()) is True


def test_an_export_as_an_editor_or_git_saved_it_loads(runtime):
    text = json.dumps(json.loads(write_game(sample("ambush"))), indent="\t", sort_keys=True)
    assert runtime.load_bytes(text.replace("\n", "\r\n").encode("utf-8-sig")) is True


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ('"goap-game"', '"goap-project"', "export"),
        ('"factIndex": 1', '"factIndex": 999', "factIndex"),
        ('"operation": "set"', '"operation": "mix"', "operation"),
        ('"actions": [', '"actions": [[', "damaged"),
        ('"facts": [', '"facts": ' + "[" * 100_000, "damaged"),
    ],
    ids=range(6),
)
def test_a_damaged_or_newer_export_says_so(runtime, old, new, words):
    assert words in runtime.load_bytes(write_game(sample("guard")).replace(old, new).encode())


def test_no_damage_to_a_number_crashes_it(runtime):
    dice, refused = random.Random(1), 0
    text = write_game(sample("hospital"))
    places = [at for at, letter in enumerate(text) if letter.isdigit()]
    for _ in range(250):
        at = dice.choice(places)
        damage = dice.choice(["", "2", "7", "-1", "40", "2147483647", "9" * 30, "null", "1.5"])
        if runtime.load_bytes((text[:at] + damage + text[at + 1 :]).encode()) is not True:
            refused += 1
            continue
        runtime.ask("begin", 1, 0, runtime.folder / "damaged.jsonl")
        for kind in ("Nurse", "Patient"):
            runtime.ask("spawn", kind)
        assert runtime.ask("tick", 30)
    assert 50 < refused < 250


def test_the_export_warns_of_a_hard_goal_even_if_it_holds_from_the_start():
    chores = [f"c{number}" for number in range(18)]
    actions = (action(f"Do {each}", "", each) for each in chores)
    tidy = project(*actions, goal=";".join(chores), thoughts=dict.fromkeys(chores, True))
    assert [each.is_high for each in filter(None, loads(tidy))] == [True]
    assert [each.is_high for each in filter(None, loads(sample("ambush")))] == [False]
