from goap_editor.analysis.tuning import tuning_constants
from goap_editor.compiler.compile import compile_project
from tests.support.projects import action, from_json, project_json


def test_a_tuning_constant_is_a_counter_that_nothing_changes_or_computes():
    counters = dict.fromkeys(["speed", "ammo", "hunger", "meals", "distance"], 2)
    content = project_json(
        action("Shoot", "armed", "ammo -= 1", cost="speed + distance + reach"),
        thoughts={"armed": True, **counters},
        facts=[{"name": "distance", "sensed": True}, {"name": "reach", "computed": "speed * 2"}],
        events=[{"effects": ["hunger += 1"]}],
    )
    project = from_json({**content, "goals": [{"name": "Eat", "resets": ["meals -= 1"]}]})
    domain = compile_project(project)
    assert (tuning_constants(project, domain), domain.mistakes) == ({"speed"}, ())
