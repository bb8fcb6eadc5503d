"""`goap-editor why`"""

import json
from argparse import Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TypeAlias

from goap_editor.analysis.domain_variants import thoughts_of
from goap_editor.analysis.walkthrough import spell_size, walk_through
from goap_editor.analysis.why.counterfactuals import other_thoughts
from goap_editor.analysis.why.no_plan import explain_blocked
from goap_editor.analysis.why.plan_diff import Snapshot, difference, snapshot
from goap_editor.analysis.why.why_not import explain_loss
from goap_editor.analysis.why.why_step import explain_step
from goap_editor.api import answer_of, load, start_search
from goap_editor.cli.arguments import (
    add_json,
    goal_parser,
)
from goap_editor.cli.exit_status import EXITS, Exit
from goap_editor.cli.project_options import as_asked
from goap_editor.compiler.domain import Domain, GroundAction
from goap_editor.errors import GoapError
from goap_editor.formats.loading import naming
from goap_editor.language.fixed_point import cost_as_number
from goap_editor.model.project import Project
from goap_editor.planning.search import Search, Status
from goap_editor.wording import did_you_mean
from goap_editor.work import finish

_Told: TypeAlias = tuple[list[str], dict[str, object]]
"""Sentences, and the same as data."""

_MOST_STEPS = 200


def parse(arguments: list[str]) -> Namespace:
    parser = goal_parser("why", "Says why there is no plan, or what each step of the plan is for.")
    question = parser.add_mutually_exclusive_group()
    question.add_argument(
        "--action",
        metavar="NAME",
        action="append",
        default=[],
        help="say why this action is in the plan, or why not; may be repeated",
    )
    question.add_argument(
        "--since", metavar="OLD", type=Path, help="say what came and went since that file's plan"
    )
    add_json(parser)
    return parser.parse_args(arguments)


def run(options: Namespace) -> int:
    project, search = _searched(options.file, options.goal, options)
    with naming(options.file):
        asked = [each for name in options.action for each in _named(project, search.domain, name)]
    earlier = _searched(options.since, search.goal.name, options)[1] if options.since else None
    has_given_up = any(each and each.status is Status.GAVE_UP for each in (search, earlier))
    data: dict[str, object]
    if has_given_up:
        sentences, data = ["The search gave up, so there is nothing to explain."], {}
    elif earlier:
        sentences, data = _since(earlier, search)
    elif asked:
        sentences, data = _actions(search, asked)
    else:
        sentences, data = _steps(search) if search.plans else _no_plan(project, search)
    if options.json:
        print(json.dumps({**asdict(answer_of(search)), "reasons": sentences, **data}))
    else:
        print(*sentences, sep="\n")
    return Exit.GAVE_UP if has_given_up else EXITS[search.status]


def _searched(path: Path, goal: str | None, options: Namespace) -> tuple[Project, Search]:
    project = load(path)
    with naming(path):
        project = as_asked(project, options)
        search = start_search(project, goal)
    search.advance(options.time_limit)
    search.drop()
    return project, search


def _named(project: Project, domain: Domain, name: str) -> list[GroundAction | str]:
    """A template's name stands for its fillings. A disabled action is only its name."""
    keys = {action.key for action in project.actions if action.name == name}
    if found := [action for action in domain.actions if action.name == name or action.key in keys]:
        return [*found]
    if any(action.key in keys or action.name == name for action in domain.others):
        raise GoapError(f'The kind "{project.kind}" does not have the action "{name}".')
    if any(action.disabled and action.key in keys for action in project.actions):
        return [name]
    advice = did_you_mean(name, [action.name for action in domain.actions])
    raise GoapError(f'There is no action "{name}".{advice}')


def _steps(search: Search, only: str | None = None) -> _Told:
    plan = walk_through(search.domain, search.goal, search.plans[0])
    numbers = [n for n, name in enumerate(plan.plan.names, 1) if only in (None, name)]
    told = [finish(explain_step(search.domain, plan, n)).text for n in numbers[:_MOST_STEPS]]
    told += [f"And {len(numbers) - _MOST_STEPS:,} more."] * (len(numbers) > _MOST_STEPS)
    heading = f'Cheapest plan for "{search.goal.name}": {spell_size(plan.plan)}.'
    return told if only else [heading, *(told or ["The goal holds already."])], {}


def _no_plan(project: Project, search: Search) -> _Told:
    reasons = finish(explain_blocked(search.domain, search.goal))
    found = finish(other_thoughts(project, search.domain, search.goal))
    sentences = [f'"{search.goal.name}" is impossible.', *(each.text for each in reasons)]
    sentences += [found.heading, *(f"  {option.remedy.caption}" for option in found.options)]
    changes = [thoughts_of(option.changes) for option in found.options]
    return sentences, {"thought_changes": changes, "fewest": found.are_fewest}


def _actions(search: Search, asked: list[GroundAction | str]) -> _Told:
    best = next(iter(search.plans), None)
    sentences: list[str] = []
    entries: list[dict[str, object]] = []
    order = {name: number for number, name in enumerate(dict.fromkeys(best.names if best else ()))}
    for action in sorted(asked, key=lambda each: order.get(getattr(each, "name", ""), len(order))):
        entry: dict[str, object] = {"loses_by": None, "wins_at": None}
        if isinstance(action, str):
            sentences.append(f'"{action}" is disabled.')
            entries.append({"name": action, "fate": "disabled", **entry})
        elif best and action.name in best.names:
            sentences += _steps(search, action.name)[0]
            entries.append({"name": action.name, "fate": "in-the-plan", **entry})
        else:
            loss = finish(explain_loss(search.domain, search.goal, best, action))
            sentences += [reason.text for reason in loss.reasons]
            if best and loss.rival:
                entry["loses_by"] = cost_as_number(loss.rival.cost - best.cost)
            if loss.wins_at is not None:
                entry["wins_at"] = cost_as_number(loss.wins_at)
            entries.append({"name": action.name, "fate": loss.fate, **entry})
    return sentences, {"actions": entries}


def _since(earlier: Search, search: Search) -> _Told:
    def kept(each: Search) -> Snapshot:
        return snapshot(each.domain, next(iter(each.plans), None), by_name=True)

    found = difference(kept(earlier), kept(search))
    return [str(found) or "The plan is the same."], {"came": found.came, "went": found.went}
