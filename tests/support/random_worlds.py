"""Small random projects with several kinds of agent, queues, a borrowed counter and events."""

import random

from hypothesis import strategies

from tests.support.projects import action

TOOLS, DESKS = ["axe", "saw"], 2


def timed(dice, *parts, **keys):
    timing = {
        "cost": dice.randint(1, 4),
        "fail_chance": dice.choice([0, 0, 10, 40]),
        "retry_after": dice.randint(0, 6),
        "cooldown": dice.choice([0, 0, 0, 5]),
        "interruptible": dice.random() < 0.7,
    }
    return action(*parts, **timing | keys)


def random_world(seed):
    dice = random.Random(seed)
    worker, guest = {"kinds": ["Worker"]}, {"kinds": ["Guest"]}
    actions = [
        timed(dice, "Go {to}", "at != {to}", "at = {to}", **{"for": {"to": "at"}}),
        timed(dice, "Take tool", "tools >= 1; not armed", "tools -= 1; armed", **worker),
        timed(dice, "Return tool", "armed", "tools += 1; not armed", **worker),
        timed(dice, "Sit", "desks >= 1; not seated; at == hall", "desks -= 1; seated"),
        timed(dice, "Stand", "seated", "desks += 1; not seated"),
        timed(dice, "Build", "armed; seated; calm", "built; alert", cost="1 + noise / 3", **worker),
        timed(dice, "Call", "line >= 1; not hosting", "line -= 1; hosting", **worker),
        timed(
            dice, "Serve", "hosting; at == yard", "not hosting; helped", passes=["served"], **worker
        ),
        timed(dice, "Queue", "at == hall", "line += 1; queued", **guest),
        timed(dice, "Eat", "meals >= 1", "meals -= 1; hunger -= 12"),
        timed(dice, "Cook", "at == yard", "meals += 2", cost=9),
    ]
    goals = [
        {
            "name": "Make",
            "requisites": ["built", "not armed", "not seated"],
            "resets": ["not built"],
            **worker,
        },
        {"name": "Help", "requisites": ["helped"], "resets": ["not helped"], **worker},
        {
            "name": "Feed",
            "requisites": ["hunger <= 8"],
            "priority": "hunger / 3",
            "when": "hunger > 15",
        },
        {"name": "Wait", "requisites": ["queued"], "pursued": "once", **guest},
        {
            "name": "Leave",
            "requisites": ["at == yard"],
            "when": "served or alert",
            "pursued": "last",
            **guest,
        },
    ]
    for goal in goals:
        goal.setdefault("priority", dice.randint(4, 9))
    return {
        "format": "goap-project",
        "version": 1,
        "facts": [
            {"name": "at", "values": ["hall", "yard"]},
            {"name": "tools", "queue": TOOLS},
            {"name": "line", "queue": []},
            {"name": "desks", "shared": True},
            {"name": "meals", "min": 0, "max": 50, "shared": True},
            {"name": "noise", "min": 0, "max": 9, "shared": True},
            {"name": "hunger", "min": 0, "max": 40},
            {"name": "built", "sensed": True, "chance": 70},
            {"name": "calm", "computed": "noise < 8"},
            {"name": "alert", "computed": "noise > 7"},
        ],
        "thoughts": {"desks": DESKS, "meals": dice.choice([0, 2, 45]), "noise": 1},
        "actions": actions,
        "goals": goals,
        "agents": [{"name": "Worker", "thoughts": {"at": "yard"}}, {"name": "Guest"}],
        "cast": [
            {"kind": "Worker", "count": dice.randint(1, 4)},
            {"kind": "Guest", "count": dice.randint(0, 8), "first": 2, "every": dice.randint(0, 9)},
        ],
        "events": [
            {"effects": ["hunger += 1"], "every": dice.randint(1, 4)},
            {"name": "Din", "effects": ["noise += 3"], "chance": 10},
            {"name": "Hush", "effects": ["noise = noise / 2"], "every": 9},
        ],
        "requests_per_tick": dice.randint(1, 3),
        "work_per_request": dice.choice([1, 50]),
    }


worlds = strategies.integers(0, 2**32).map(random_world)
