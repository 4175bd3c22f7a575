"""Which items the answers can place on one scale.

Draw an arrow from one item to another if someone solved the first and failed the second.
Fischer's condition: the Rasch estimates are finite just if arrows lead from every item to every
other. The sets within which they do are the graph's strong components.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from vocabgen.analysis.responses import Ints, Mask, Scores

ALONE = -1


def arrows(scores: Scores) -> Mask:
    graph: Mask = (scores == 1).T.astype(np.float32) @ (scores == 0).astype(np.float32) > 0
    return graph


def linked_sets(graphs: Sequence[Mask]) -> Ints:
    """Number the sets that meet the condition in every one of the graphs, the largest 0.

    An item that is in no set of two or more is `ALONE`.
    """
    labels = np.zeros(len(graphs[0]), dtype=np.int64)
    sets, before = 1, 0
    while sets > before:
        before = sets
        for graph in graphs:
            within = csr_array(graph & (labels[:, None] == labels))
            sets, labels = connected_components(within, connection="strong")
    _, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    rank = np.argsort(np.lexsort((firsts, -sizes)))
    return np.where(sizes > 1, rank, ALONE)[labels]


def islands(graph: Mask) -> Ints:
    """Number the sets of items between which there is no arrow either way."""
    labels: Ints = connected_components(csr_array(graph), connection="weak")[1]
    return labels
