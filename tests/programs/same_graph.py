"""Checks that a JSON, a GraphML and a DOT export hold the same graph, and prints its size."""

import json
import sys

import networkx as nx

with open(sys.argv[1], encoding="utf-8") as file:
    from_json = nx.node_link_graph(json.load(file))
from_graphml = nx.read_graphml(sys.argv[2], node_type=int)

assert nx.is_directed_acyclic_graph(from_json) and nx.is_directed_acyclic_graph(from_graphml)
for _, state in from_graphml.nodes(data=True):
    state["board"] = json.loads(state["board"])
assert dict(from_json.nodes(data=True)) == dict(from_graphml.nodes(data=True))
for key in ("move", "transform", "on_path"):
    assert sorted(from_json.edges(data=key)) == sorted(from_graphml.edges(data=key))
assert from_json.graph["path"] == from_graphml.graph["path"]
from_dot = nx.nx_pydot.read_dot(sys.argv[3])
assert (len(from_dot), from_dot.size()) == (len(from_json), from_json.size())
for node, state in from_json.nodes(data=True):
    for key in ("depth", "board", "best_tile"):
        assert json.loads(from_dot.nodes[f"n{node}"][key].strip('"')) == state[key]
print(len(from_json))
