"""The links between dominoes as GraphML, for tools such as yEd and Gephi."""

from collections import defaultdict

import networkx as nx

from goap_editor.analysis.links import ends_by_fact
from goap_editor.compiler.compile import compile_project
from goap_editor.formats.xml_text import fit_for_xml
from goap_editor.model.project import Action, Part, Project, text_at


def write_graphml(project: Project) -> str:
    graph: nx.DiGraph[str] = nx.DiGraph()
    ids = {domino.key: f"n{number}" for number, domino in enumerate(project.active_dominoes)}
    for domino in project.active_dominoes:
        texts = {"label": domino.name, "kind": "goal", "requisites": "; ".join(domino.requisites)}
        if isinstance(domino, Action):
            texts |= {"kind": "action", "cost": domino.cost, "effects": "; ".join(domino.effects)}
        graph.add_node(ids[domino.key], **texts)
    dominoes = {domino.key: domino for domino in project.dominoes}
    needs: defaultdict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    links = {link for _, ends in ends_by_fact(compile_project(project)) for link in ends.links()}
    for link in sorted(link for link in links if link.requisite.part is Part.REQUISITES):
        need = text_at(dominoes[link.needer], link.requisite)
        needs[ids[link.achiever], ids[link.needer]][need] = None
    graph.add_edges_from((*pair, {"label": "; ".join(texts)}) for pair, texts in needs.items())
    text = "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(graph), ""])
    return fit_for_xml(text, "\ufffd")
