"""Seeded synthetic datasets of several shapes, written as ARFF."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

import wekabridge as wb

SEED = 11


def generate_mixed_frame(row_count, numeric_count=15, class_count=4, nominal_count=5):
    """Return overlapping Gaussian features, and nominal features that are correlated with the class."""
    generator = np.random.default_rng(SEED)
    y = generator.integers(0, class_count, row_count)
    noise = generator.normal(size=(row_count, numeric_count))
    class_means = generator.normal(scale=0.5, size=(class_count, numeric_count))
    values = (noise + class_means[y]).round(4)
    frame = pd.DataFrame(values, columns=[f"n{index}" for index in range(numeric_count)])
    for index in range(nominal_count):
        is_informative = generator.random(row_count) < 0.3
        codes = (y * is_informative + generator.integers(0, 3, row_count)) % 5
        frame[f"c{index}"] = pd.Categorical.from_codes(codes, list("abcde"))
    labels = [f"k{index}" for index in range(class_count)]
    return frame.assign(y=pd.Categorical.from_codes(y, labels))


def generate_word_counts(row_count, column_count=50_000, words_per_row=100):
    generator = np.random.default_rng(SEED)
    y = generator.integers(0, 2, row_count)
    word_ids = (generator.zipf(1.2, (row_count, words_per_row)) + 3 * y[:, None]) % column_count
    coordinates = np.repeat(np.arange(row_count), words_per_row), word_ids.ravel()
    X = sparse.csr_array((np.ones(word_ids.size), coordinates), shape=(row_count, column_count))
    return X, np.array(["no", "yes"])[y]


def generate_documents(row_count, words_per_row=600):
    generator = np.random.default_rng(SEED)
    y = generator.integers(0, 2, row_count)
    word_ids = generator.zipf(1.2, (row_count, words_per_row))
    is_informative = generator.random((row_count, words_per_row)) < 0.1
    word_ids = (word_ids + y[:, None] * is_informative) % 40_000
    texts = [" ".join(f"w{word_id}" for word_id in row) for row in word_ids]
    return pd.DataFrame({"text": texts, "y": np.array(["neg", "pos"])[y]})


def generate_baskets(row_count, item_count=16):
    """Return market baskets in which customers of one type buy the same items."""
    generator = np.random.default_rng(SEED)
    probabilities = generator.choice([0.1, 0.75], size=(3, item_count))[generator.integers(0, 3, row_count)]
    is_bought = generator.random((row_count, item_count)) < probabilities
    columns = [pd.Categorical.from_codes(cells.astype(int), ["no", "yes"]) for cells in is_bought.T]
    return pd.DataFrame({f"item{index}": column for index, column in enumerate(columns)})


GENERATORS = {
    "baskets-1k": partial(generate_baskets, 1_000),
    "baskets-100k": partial(generate_baskets, 100_000),
    "150": partial(generate_mixed_frame, 150, numeric_count=2),
    "200": partial(generate_mixed_frame, 200, numeric_count=8, class_count=2),
    "1k": partial(generate_mixed_frame, 1_000),
    "20k": partial(generate_mixed_frame, 20_000),
    "40k": partial(generate_mixed_frame, 40_000, numeric_count=7, class_count=3),
    "100k": partial(generate_mixed_frame, 100_000),
    "200k": partial(generate_mixed_frame, 200_000),
    "2m": partial(generate_mixed_frame, 2_000_000),
    "wide": partial(generate_mixed_frame, 2_000, numeric_count=1_000),
    "classes": partial(generate_mixed_frame, 50_000, class_count=100),
    "500-classes": partial(generate_mixed_frame, 20_000, numeric_count=3, class_count=500),
    "500-classes-10k": partial(generate_mixed_frame, 10_000, numeric_count=3, class_count=500),
    "10k-columns": partial(generate_mixed_frame, 100, numeric_count=10_000),
    "12+8": partial(generate_mixed_frame, 200_000, numeric_count=12, nominal_count=7),
    "sparse": partial(generate_word_counts, 20_000),
    "text": partial(generate_documents, 1_800),
}


def ensure_arff_file(shape, directory, reviews_path=None):
    """Return the path of the file for `shape`, which is written on first use."""
    path = directory / f"{shape}.arff"
    if path.exists():
        return str(path)
    if shape == "text" and reviews_path:
        reviews = wb.load(reviews_path, header=False, target=0).to_frame()
        source = reviews.iloc[:, ::-1]  # the peers expect the class last
    else:
        source = GENERATORS[shape]()
    wb.load(source).save(path)
    return str(path)


def write_csv_file(variant, directory):
    """Write 200,000 rows: "plain", with an "NA" in each column, with "timestamps", or with "decimal commas"."""
    path = directory / f"{variant}.csv"
    frame = generate_mixed_frame(200_000)
    if variant == "NA":
        for index in range(15):
            frame.iloc[1_000 * index + 7, index] = np.nan
    if variant == "timestamps":
        frame.insert(15, "time", pd.date_range("2020-01-01", periods=len(frame), freq="437s"))
    options = {"sep": ";", "decimal": ","} if variant == "decimal commas" else {}
    frame.to_csv(path, index=False, na_rep="NA", **options)
    return str(path)
