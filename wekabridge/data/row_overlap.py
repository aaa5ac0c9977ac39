"""The test of whether two sets share rows. Rows of discrete features can also be equal by chance."""

import numpy as np

from wekabridge.data.state import DatasetState
from wekabridge.schema import FloatArray

_MAX_CHANCE_PROBABILITY = 1e-5


def hash_rows(data: DatasetState) -> FloatArray:
    """Return a random projection of each row's features, which is equal for equal rows."""
    from scipy.sparse import csr_array

    cells = csr_array(data.table.cells[:, data.feature_indices])
    cells.data = np.nan_to_num(cells.data, nan=np.pi)
    hashes: FloatArray = cells @ np.random.default_rng(0).random(cells.shape[1])
    return hashes


def exceeds_chance_overlap(hashes: FloatArray, reference_hashes: FloatArray) -> bool:
    """Return whether more rows are in the reference than its own rate of duplicates would explain."""
    from scipy.special import bdtrc

    _, counts = np.unique(reference_hashes, return_counts=True)
    chance_rate = (counts[counts > 1].sum() + 2) / (len(reference_hashes) + 4)
    distinct_count = len(np.unique(hashes))
    shared_count = len(np.intersect1d(hashes, reference_hashes))
    return shared_count > 0 and bool(bdtrc(shared_count - 1, distinct_count, chance_rate) < _MAX_CHANCE_PROBABILITY)
