"""The frozen files."""

import json
from pathlib import Path

FROZEN = Path(__file__).parents[1] / "frozen"
RELEASE = FROZEN / "release-0.1.0"
MANUAL = RELEASE / "manual"

AMBUSH = RELEASE / "sample_projects" / "ambush.goap.json"
HOSPITAL = RELEASE / "sample_projects" / "hospital.goap.json"
CAMP = RELEASE / "projects" / "camp.goap.json"
DOOR = RELEASE / "projects" / "door.goap.json"
FERRY = RELEASE / "projects" / "ferry.goap.json"
RUSTY_DOOR = RELEASE / "projects" / "rusty-door.goap.json"
MISTAKES = RELEASE / "flawed" / "mistakes.goap.json"
WARNINGS = RELEASE / "flawed" / "warnings.goap.json"

# No planner settles this in a moment, however much faster they become.
HARD = RELEASE / "hard" / "subset-sum.goap.json"
A_MOMENT = 0.001

# What the release itself wrote.
WRITTEN = RELEASE / "written"
CAMP_EXPORT = WRITTEN / "camp.json"

# By project, the release's cheapest cost for each goal and kind. None means that there is no plan.
COSTS = json.loads((RELEASE / "costs.json").read_text("utf-8"))
