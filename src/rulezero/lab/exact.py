"""Walking the tables along every path at once, merging the states that are equal."""

from collections.abc import Iterable

from rulezero.engine.status import Status
from rulezero.lab.bench import State
from rulezero.lab.tables import Node, Tables

Ending = tuple[object, State]
"""What a procedure returned, and the state that it left."""


class Exact:
    def __init__(self, tables: Tables) -> None:
        self._charge = tables.charge
        self._known: dict[tuple[int, State], dict[Ending, float]] = {}

    def endings(self, root: Node, state: State) -> dict[Ending, float]:
        """Every way that a procedure can end from this state, with its probability."""
        if (known := self._known.get((id(root), state))) is not None:
            return known
        endings: dict[Ending, float] = {}
        todo = [(root, {state: 1.0})]
        while todo:
            node, states = todo.pop()
            if len(states) == 1:
                [(only, weight)] = states.items()
                node, only = _straight_on(node, only)
                states = {only: weight}
            branches: dict[object, dict[State, float]] = {}
            for before, weight in states.items():
                if node.step is None and node.inner is None:
                    ending = (node.result, state if node.tentative and node.result is False else before)
                    endings[ending] = endings.get(ending, 0.0) + weight
                    continue
                for (reply, after), chance in self._next(node, before):
                    branch = branches.setdefault(reply, {})
                    branch[after] = branch.get(after, 0.0) + weight * chance
            self._charge(len(states) + sum(map(len, branches.values())))
            todo += [(node[reply], branch) for reply, branch in branches.items()]
        self._known[id(root), state] = endings
        return endings

    def _next(self, node: Node, state: State) -> Iterable[tuple[Ending, float]]:
        if node.inner is not None:
            return self.endings(node.inner, state).items()
        assert node.step is not None
        index = node.step.index
        return [((way.reply, _with(state, index, way.status)), way.chance) for way in node.step[state[index]]]


def _straight_on(node: Node, state: State) -> tuple[Node, State]:
    """Pass the steps that can come out only one way, which are most of them."""
    while (step := node.step) is not None and len(ways := step[state[step.index]]) == 1:
        node, state = node[ways[0].reply], _with(state, step.index, ways[0].status)
    return node, state


def _with(state: State, index: int, status: Status) -> State:
    return state if status is state[index] else (*state[:index], status, *state[index + 1 :])
