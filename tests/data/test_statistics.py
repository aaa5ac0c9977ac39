import numpy as np
import pytest
from scipy import sparse
from support import create_weighted_dataset, expect_close, load_example_dataset

import wekabridge as wb


def create_sparse_dataset():
    return wb.load((sparse.random(30, 4, 0.3, format="csr", random_state=0), list("abc") * 10))


@pytest.mark.parametrize(
    "create_data", [lambda: load_example_dataset("labor"), create_weighted_dataset, create_sparse_dataset]
)
def test_description_equals_wekas_attribute_statistics(create_data):
    data = create_data()
    instances = data.to_weka().jobject
    for index, (_, row) in enumerate(data.describe().iterrows()):
        counts = instances.attributeStats(index)
        expected_counts = [counts.missingCount, counts.distinctCount, counts.uniqueCount]
        assert row[["missing", "distinct", "unique"]].tolist() == expected_counts
        numbers = counts.numericStats
        expected = [np.nan] * 4 if numbers is None else [numbers.min, numbers.max, numbers.mean, numbers.stdDev]
        assert row[["min", "max", "mean", "std"]].tolist() == expect_close(expected, 1e-9)
