"""Random expressions, and random domains that use them: formulas, `or` and templates."""

import random

from hypothesis import strategies

from tests.support.random_domains import (
    COMPARISONS,
    FLAGS,
    RANGES,
    requisite,
    with_any_goal,
    with_likely_goal,
)

FIXED = {"near": 3, "far": 7}


def number(dice, depth, make_test):
    """Over fixed counters. Any other fact can come in only through `make_test`."""
    if depth <= 0:
        return dice.choice([*FIXED, *FIXED, "0", "1", "2", "0.5", "2.499", "13"])
    a, b = (number(dice, depth - dice.randint(1, 2), make_test) for _ in range(2))
    return dice.choice(
        [
            f"({a} + {b})",
            f"({a} - {b})",
            f"{a} * {b}",
            f"{a} / {dice.choice(['3', '16', 'far', '-7'])}",
            f"min({a}, {b}, 9)",
            f"max({a}, {b})",
            f"abs({a})",
            f"-({a})",
            f"({a} if {make_test(dice, depth - 1)} else {b})",
        ]
    )


def combined(dice, depth, make_test):
    a, b, c = (make_test(dice, depth - dice.randint(1, 2)) for _ in range(3))
    return dice.choice(
        [
            f"{a} or {b}",
            f"({a} or {b} or {c})",
            f"{a} and {b}",
            f"not ({a})",
            f"({a} if {b} else {c})",
            f"(({a}) and true) {dice.choice(['==', '!='])} (({b}) or false)",
        ]
    )


def fixed_test(dice, depth):
    if depth > 0 and dice.random() < 0.5:
        return combined(dice, depth, fixed_test)
    left, right = (number(dice, depth - 1, fixed_test) for _ in range(2))
    return dice.choice(["calm", f"{left} + 0 {dice.choice(COMPARISONS)} {right}"])


def moving_test(dice, depth):
    if depth > 0 and dice.random() < 0.7:
        return combined(dice, depth, moving_test)
    counter, sign = dice.choice(list(RANGES)), dice.choice(COMPARISONS)
    limit = f"{number(dice, depth, moving_test)} + 0"
    options = [f"{counter} {sign} {limit}", f"{limit} {sign} {counter}", fixed_test(dice, 0)]
    return dice.choice([*options, *(requisite(dice) for _ in range(5))])


def any_test(dice):
    line = moving_test(dice, dice.randint(0, 2))
    return dice.choice([line, line, line, f"lit and {line}", "lit", "not lit", "seen", "alert"])


def with_formulas(dice, action):
    if dice.random() < 0.5:
        action["requisites"] = [any_test(dice) for _ in range(dice.randint(1, 2))]
    if dice.random() < 0.4:
        action["cost"] = f"min(abs({number(dice, 2, moving_test)}), 50)"
    if dice.random() < 0.2:
        action["cost"] = f"0.1 if {any_test(dice)} else 4"
    for row, line in enumerate(action["effects"]):
        if line.startswith(("low +", "low -", "wide +", "wide -")) and dice.random() < 0.5:
            action["effects"][row] = f"{line.rpartition(' ')[0]} {number(dice, 1, fixed_test)} + 0"
    if dice.random() < 0.1:
        action["effects"].append(dice.choice(["alert", "not alert"]))


def random_rich_domain(seed):
    dice = random.Random(seed)
    content = with_any_goal(dice)
    for action in content["actions"]:
        with_formulas(dice, action)
    flags = dice.sample(FLAGS, 2)
    content["actions"] += [
        {
            "name": "Go from {a} to {b}",
            "for": {"a": ["farm", "mill", "none"], "b": "at"},
            "cost": "way_{b} / 4",
            "requisites": ["at == {a}", "at != {b}"],
            "effects": ["at = {b}"],
        },
        {
            "name": "Raise {flag} by {n}",
            "for": {"flag": flags, "n": [dice.randint(1, 3)]},
            "cost": "{n} * 3",
            "requisites": [any_test(dice)],
            "effects": ["{flag}", "low -= {n}"],
        },
    ]
    content["facts"] += [
        {"name": "seen", "computed": f"lit or {requisite(dice)}"},
        {"name": "lit", "computed": f"({moving_test(dice, 1)}) or true and {flags[0]}"},
        {"name": "alert", "computed": f"true and {fixed_test(dice, 1)}"},
        {"name": "way_mill", "min": 0, "max": 20, "computed": "far * 1.5"},
    ]
    content["thoughts"] |= {**FIXED, "near": dice.randint(0, 5), "way_farm": 9}
    content["thoughts"] |= {"calm": dice.random() < 0.5}
    if dice.random() < 0.3:
        content["thoughts"]["alert"] = dice.random() < 0.5
    return with_likely_goal(dice, content, any_test)


seeds = strategies.integers(0, 2**32)
rich_domains = seeds.map(random_rich_domain)
