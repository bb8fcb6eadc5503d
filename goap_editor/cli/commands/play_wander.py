"""`goap-editor play --wander`"""

import json
from argparse import Namespace

from goap_editor.analysis.play.game import Game
from goap_editor.analysis.play.random_player import RandomPlayer, describe_best
from goap_editor.analysis.walkthrough import spell_steps
from goap_editor.errors import GoapError
from goap_editor.language.fixed_point import cost_as_number
from goap_editor.planning.search import Plan
from goap_editor.wording import counted


def wander(game: Game, options: Namespace) -> RandomPlayer:
    wanderer = RandomPlayer(game.domain, game.goal, options.trials, options.length, options.seed)
    for _ in wanderer.run():
        pass
    return wanderer


def report(wanderer: RandomPlayer, *, as_json: bool) -> str:
    return json.dumps(_as_json(wanderer)) if as_json else "\n".join(_as_lines(wanderer))


def chosen_run(wanderer: RandomPlayer, which: str) -> Plan:
    runs = {str(number): end.run for number, end in enumerate(wanderer.dead_ends, 1)}
    if run := wanderer.best if which == "best" else runs.get(which):
        return run
    raise GoapError(
        f'There is no run "{which}" to replay. The player found {counted(len(runs), "dead end")}'
        f" and {'a' if wanderer.best else 'no'} best run."
    )


def _as_lines(wanderer: RandomPlayer) -> list[str]:
    length = counted(wanderer.length, "step")
    lines = [f"A random player, with seed {wanderer.seed} and up to {length} a trial."]
    lines += wanderer.summary()
    if wanderer.best:
        lines += [describe_best(wanderer.best), f"  {spell_steps(wanderer.best.names)}".rstrip()]
    for number, end in enumerate(wanderer.dead_ends, 1):
        lines += [f"Dead end {number}: {end}", f"  {spell_steps(end.run.names)}"]
    if wanderer.best or wanderer.dead_ends:
        lines.append("To watch a run, add --replay best, or --replay and a dead end's number.")
    return lines


def _as_json(wanderer: RandomPlayer) -> dict[str, object]:
    def run(plan: Plan) -> dict[str, object]:
        return {"cost": cost_as_number(plan.cost), "steps": plan.names}

    return {
        "seed": wanderer.seed,
        "trials": wanderer.trials,
        "length": wanderer.length,
        "reached": wanderer.reached,
        "undecided": wanderer.undecided,
        "impossible": wanderer.is_hopeless,
        "best": run(wanderer.best) if wanderer.best else None,
        "dead_ends": [{"trials": end.trials, **run(end.run)} for end in wanderer.dead_ends],
    }
