"""An algorithm as a tree. Each step is drawn once; a branch that rejoins or loops back points to it by number."""

from collections import deque
from dataclasses import dataclass, field

from klinrek.model.units import Step


@dataclass
class Arrow:
    label: str
    to: "Node | None"
    """None when the branch names a step that does not exist."""
    is_jump: bool


@dataclass
class Node:
    number: int
    text: str
    arrows: list[Arrow] = field(default_factory=list)


def trees_of(steps: list[Step]) -> list[Node]:
    """The tree from the first step, then one for each step that it does not reach."""
    nodes = [Node(number, step.text) for number, step in enumerate(steps, 1)]
    by_id = {step.id: node for step, node in zip(steps, nodes, strict=True)}
    drawn: set[int] = set()
    roots = []
    for root in nodes:
        if root.number in drawn:
            continue
        roots.append(root)
        drawn.add(root.number)
        queue = deque([root])
        while queue:
            node = queue.popleft()
            for branch in steps[node.number - 1].branches:
                target = by_id.get(branch.to)
                node.arrows.append(Arrow(branch.label, target, is_jump=not target or target.number in drawn))
                if target and target.number not in drawn:
                    drawn.add(target.number)
                    queue.append(target)
    return roots
