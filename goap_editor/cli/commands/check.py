"""`goap-editor check`"""

import json
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from goap_editor.analysis.findings.collect import all_findings
from goap_editor.analysis.findings.finding import Finding, sort_out
from goap_editor.analysis.scenarios.runner import Grade, ScenarioResult, run_scenario
from goap_editor.analysis.scenarios.verdicts import spell_thoughts, titles
from goap_editor.api import load
from goap_editor.cli.exit_status import Exit
from goap_editor.compiler.compile import compile_every_kind
from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Place, Project, noun_for
from goap_editor.wording import counted
from goap_editor.work import finish

_WORDS = {Grade.PASSED: "Passed", Grade.FAILED: "FAILED", Grade.GAVE_UP: "Gave up"}


@dataclass(frozen=True)
class _Results:
    project: Project
    domain: Domain
    findings: list[Finding]
    dismissed: list[Finding]
    results: Mapping[str, ScenarioResult]


def run(options: Namespace) -> int:
    project = load(options.file)
    domain = compile_every_kind(project)
    names = titles(project)
    results = {
        names[each.key]: finish(run_scenario(project, domain, each, options.time_limit))
        for each in (() if domain.mistakes else project.scenarios)
    }
    results = _Results(project, domain, *sort_out(project, all_findings(project, domain)), results)
    grades = {result.grade for result in results.values()}
    if domain.mistakes or Grade.FAILED in grades or (options.strict and results.findings):
        status = Exit.CHECK_FAILED
    else:
        status = Exit.GAVE_UP if Grade.GAVE_UP in grades else Exit.DONE
    if options.json:
        print(json.dumps({"passed": status is Exit.DONE, **_as_json(results)}))
    else:
        print(*_as_lines(results), f"{options.file}: {_summary(results)}", sep="\n")
    return status


def _as_lines(results: _Results) -> Iterator[str]:
    yield from (f"Mistake: {mistake}" for mistake in results.domain.mistakes)
    yield from (f"Warning: {finding.message}" for finding in results.findings)
    for title, result in results.results.items():
        yield f'{_WORDS[result.grade]}: scenario "{title}". {result.message}'
        if result.start:
            yield f"  The start: {spell_thoughts(result.start)}"


def _summary(results: _Results) -> str:
    parts = [counted(len(results.domain.mistakes), "mistake")]
    parts.append(counted(len(results.findings), "warning"))
    parts[-1] += f" ({len(results.dismissed):,} more dismissed)" if results.dismissed else ""
    scenarios = counted(len(results.project.scenarios), "scenario")
    grades = Counter(_WORDS[result.grade].lower() for result in results.results.values())
    tally = ", ".join(f"{number:,} {word}" for word, number in grades.items())
    parts.append(f"{scenarios} ({tally or 'not run'})" if results.project.scenarios else scenarios)
    return ", ".join(parts) + "."


def _as_json(results: _Results) -> dict[str, object]:
    owners: dict[object, dict[str, str]] = {
        domino.key: {noun_for(domino): domino.name} for domino in results.project.dominoes
    }
    owners |= {key: {"scenario": title} for key, title in titles(results.project).items()}

    def owner(place: Place) -> dict[str, str]:
        return (
            {"fact": place.owner} if isinstance(place.owner, str) else owners.get(place.owner, {})
        )

    return {
        "mistakes": [{"message": str(m), **owner(m.place)} for m in results.domain.mistakes],
        "findings": [
            {"kind": each.doubt, "message": each.message, **owner(each.place)}
            for each in results.findings
        ],
        "dismissed": len(results.dismissed),
        "scenarios": [
            {
                "name": title,
                "status": result.grade,
                "message": result.message,
                "steps": result.plan.names if result.plan else None,
                "start": result.start,
            }
            for title, result in results.results.items()
        ],
    }
