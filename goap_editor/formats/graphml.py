"""The links between dominoes as GraphML, for tools such as yEd and Gephi."""

import networkx as nx

from goap_editor.analysis.links import link_graph
from goap_editor.compiler.compile import compile_project
from goap_editor.formats.xml_text import fit_for_xml
from goap_editor.model.project import Action, Project, text_at


def write_graphml(project: Project) -> str:
    graph: nx.DiGraph[str] = nx.DiGraph()
    ids = {domino.key: f"n{number}" for number, domino in enumerate(project.active_dominoes)}
    for domino in project.active_dominoes:
        texts = {"label": domino.name, "kind": "goal", "requisites": "; ".join(domino.requisites)}
        if isinstance(domino, Action):
            texts |= {"kind": "action", "cost": domino.cost, "effects": "; ".join(domino.effects)}
        graph.add_node(ids[domino.key], **texts)
    for achiever, needer, edge in link_graph(compile_project(project), with_hubs=True).edges(
        data=True
    ):
        needs = (text_at(project.domino(needer), link.requisite) for link in edge["links"])
        graph.add_edge(ids[achiever], ids[needer], label="; ".join(dict.fromkeys(needs)))
    text = "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(graph), ""])
    return fit_for_xml(text, "\ufffd")
