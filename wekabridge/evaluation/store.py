"""The experiment store: the predictions of finished folds, each under a hash of everything that it depends on.

Format 1 is ``v1/<data and learner>/<fold>.npy``. A file has a row for each test row, with the prediction and then the
distribution, and then any rankings. The SHA-256 of the array's bytes follows.
"""

import hashlib
import json
from pathlib import Path

import numpy as np

from wekabridge import files, temporary_files
from wekabridge.errors import DataError
from wekabridge.evaluation.jobs import Job, hash_row_indices
from wekabridge.java import runtime
from wekabridge.schema import ModelOutput
from wekabridge.splits.base import Fold

_FORMAT_VERSION = 1
_KEY_LENGTH = 32


def _hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_KEY_LENGTH]


class FoldStore:
    """A store directory, as one run of a grid uses it."""

    def __init__(self, root_directory: files.PathLike) -> None:
        self._root_directory = Path(root_directory).expanduser()
        self._directories: dict[tuple[int, int], Path] = {}

    def _create_directory(self, job: Job) -> Path:
        key_fields = {
            "format": _FORMAT_VERSION,
            "data": job.task.data.digest,
            "test_data": job.task.test_set.rows.digest,
            "learner": job.learner.compute_identity(),
            "weka": runtime.get_weka_version(),
        }
        directory = self._root_directory / f"v{_FORMAT_VERSION}" / _hash_text(json.dumps(key_fields))
        try:
            directory.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DataError(
                f"store must be a writable directory; got {self._root_directory}: {error.strerror}."
            ) from None
        temporary_files.remove_abandoned_files(directory)  # once, because it lists every file
        metadata_path = directory / "about.json"
        if not metadata_path.exists():
            with files.write_text_atomically(metadata_path) as file:
                json.dump(key_fields | {"relation": job.task.data.relation}, file, indent=1)
        return directory

    def _get_path(self, job: Job, fold: Fold) -> Path:
        if job.grid_index not in self._directories:
            self._directories[job.grid_index] = self._create_directory(job)
        fold_key = _hash_text(hash_row_indices(fold.train_indices) + hash_row_indices(fold.test_indices))
        return self._directories[job.grid_index] / f"{fold_key}.npy"

    def load_output(self, job: Job, fold: Fold) -> ModelOutput | None:
        """Return the stored output of the job's learner on `fold`, or None if its file is missing or damaged."""
        path = self._get_path(job, fold)
        try:
            with path.open("rb") as file:
                array = np.load(file, allow_pickle=False)
                checksum = file.read()
        except Exception:  # numpy raises many types for a damaged header
            return None
        has_expected_layout = array.dtype == np.float64 and array.shape[:1] == fold.test_indices.shape
        if not has_expected_layout or checksum != hashlib.sha256(array.tobytes()).digest():
            return None
        rankings_start = 1 + max(1, len(job.task.data.labels))
        rankings = array[:, rankings_start:] if array.shape[1] > rankings_start else None
        return ModelOutput(array[:, 0], array[:, 1:rankings_start], rankings)

    def save_output(self, job: Job, fold: Fold, output: ModelOutput) -> None:
        """Write the output of the job's learner on `fold` atomically."""
        array = np.column_stack([part for part in output if part is not None])
        with files.write_atomically(self._get_path(job, fold), remove_abandoned=False) as file:
            np.save(file, array, allow_pickle=False)
            file.write(hashlib.sha256(array.tobytes()).digest())
