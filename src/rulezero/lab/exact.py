"""Walking the tables along every path at once, merging the states that are equal."""

from collections import defaultdict

from rulezero.lab.tables import Node, State

Ending = tuple[object, State]
"""What a procedure returned, and the state that it left."""


class Exact:
    def __init__(self) -> None:
        self._known: dict[tuple[int, State], dict[Ending, float]] = {}

    def endings(self, root: Node, state: State) -> dict[Ending, float]:
        """Every way that a procedure can end from this state, with its probability."""
        if (endings := self._known.get((id(root), state))) is not None:
            return endings
        endings = self._known[id(root), state] = defaultdict(float)
        todo: list[tuple[Node, dict[State, float]]] = [(root, {state: 1.0})]
        while todo:
            node, states = todo.pop()
            branches: dict[object, dict[State, float]] = defaultdict(lambda: defaultdict(float))
            for before, weight in states.items():
                if node.step is not None:
                    index = node.step.index
                    for chance, status, reply in node.step[before[index]]:
                        same = status is before[index]
                        branches[reply][before if same else (*before[:index], status, *before[index + 1 :])] += (
                            weight * chance
                        )
                elif node.inner is not None:
                    for (reply, after), chance in self.endings(node.inner, before).items():
                        branches[reply][after] += weight * chance
                else:
                    endings[node.result, before] += weight
            todo += [(node[reply], branch) for reply, branch in branches.items()]
        return endings
