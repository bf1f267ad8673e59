"""A node for a moment, for a command that works on a store beside its servers."""

from contextlib import AbstractContextManager, closing

from ..admin.work import Operator
from ..config import Config
from ..node import Node
from ..store.interface import Store
from ..workers.processes import process_pools


def visiting(store: Store) -> AbstractContextManager[Node]:
    return closing(Node(store, Config(), process_pools(), visiting=True))


def operator_of(node: Node) -> Operator:
    return Operator(node.store, node.tables, node.tournaments, node.clubs, node.spreading)
