"""`wb.Dataset`."""

from typing import TYPE_CHECKING, Literal

from wekabridge import files
from wekabridge.data import identifiers, preprocessing
from wekabridge.data.filtering import FilterLike, convert_to_filter
from wekabridge.data.origin import EXPORT_ATTRIBUTE
from wekabridge.data.state import DatasetState
from wekabridge.data.summary import build_dataset_report, summarize_columns
from wekabridge.errors import DataError, emit_warnings
from wekabridge.io import arff_writer, converter_writer, liac
from wekabridge.io.column_types import ColumnKey, find_target_index
from wekabridge.java import threads
from wekabridge.java.exceptions import call_java
from wekabridge.rendering import html
from wekabridge.schema import Attribute, FloatArray
from wekabridge.weka import instances, wrapper

if TYPE_CHECKING:
    import pandas as pd
    from weka.core.dataset import Instances

_SEPARATORS_BY_SUFFIX = {".csv": ",", ".tsv": "\t"}


class Dataset:
    """An immutable table of typed columns, with row weights and an optional target. Create it with `wb.load`.

    Examples
    --------
    >>> data = wb.load("arff_data/weather.nominal.arff")
    >>> len(data), data.names, data.labels
    (14, ['outlook', 'temperature', 'humidity', 'windy', 'play'], ['yes', 'no'])
    """

    __slots__ = ("__weakref__", "_state")

    def __init__(self, state: DatasetState) -> None:
        self._state = state

    def __reduce__(self) -> tuple[object, ...]:
        return Dataset, (self._state,)

    def __len__(self) -> int:
        return len(self._state)

    def __repr__(self) -> str:
        if self.target is None:
            target_text = "no class"
        else:
            type_text = f"{len(self.labels)} labels" if self._state.has_nominal_target else self.target.kind
            target_text = f"class {self.target.name!r}: {type_text}"
        column_count = self._state.column_count + len(self.id_columns)
        return f"Dataset({self.relation!r}, {len(self):,} rows, {column_count:,} attributes, {target_text})"

    def _repr_html_(self) -> str:
        return html.render_fragment(build_dataset_report(self._state))

    @property
    def relation(self) -> str:
        """str: The name of the data. Each applied filter is appended to it."""
        return self._state.relation

    @property
    def names(self) -> list[str]:
        """list of str: The column names, including those of the target and the ID columns."""
        return [attribute.name for attribute in self.attributes]

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """tuple of Attribute: The `name`, `kind` and `values` of each column."""
        return identifiers.list_all_attributes(self._state)

    @property
    def id_columns(self) -> list[str]:
        """list of str: The names of the columns that identify the rows, and are not features."""
        return list(self._state.origin.id_names)

    @property
    def target(self) -> Attribute | None:
        """Attribute or None: The class attribute; None for unlabelled data."""
        return None if self._state.target_index is None else self._state.target

    @property
    def labels(self) -> list[str]:
        """list of str: The class labels in Weka's order; empty unless the target is nominal."""
        return self._state.labels

    @property
    def weights(self) -> FloatArray:
        """ndarray of float: The weight of each row. It is read-only; use ``wb.load(data, weights=...)``."""
        return self._state.weights.view()  # a view of a read-only array cannot be made writable

    @property
    def notes(self) -> list[str]:
        """list of str: The assumptions that were needed to read the source."""
        return list(self._state.origin.notes)

    @property
    def digest(self) -> str:
        """str: The SHA-256 of the columns, cells, weights and target. It is stable across releases."""
        return self._state.digest

    def with_target(self, column: ColumnKey | Literal[False]) -> "Dataset":
        """Select another column as the target.

        Parameters
        ----------
        column : str, int or False
            The column's name, or its index from 0. False removes the target, and keeps its column as a feature.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> wb.load("arff_data/weather.nominal.arff").with_target("windy").labels
        ['TRUE', 'FALSE']
        """
        index = find_target_index(column, self.names)
        if index is None:
            return Dataset(self._state.replace_target(None))
        name = self.names[index]
        data = identifiers.select_id_columns(self._state, set(self.id_columns) - {name})
        return Dataset(data.replace_target(data.names.index(name)))

    def apply_filter(self, line: FilterLike) -> "Dataset":
        """Filter all rows, as the Explorer's Preprocess tab does.

        The result records the fitted filter, which a model then applies to new rows. To fit a filter inside each
        fold, without data leakage, use ``wb.evaluate(..., filters=...)`` instead.

        Parameters
        ----------
        line : str or python-weka-wrapper3 Filter
            A Weka command line, such as ``"Remove -R 1"``. Its column indices refer to `names`, from 1.

        Returns
        -------
        Dataset

        Examples
        --------
        >>> wb.load("arff_data/iris.arff").apply_filter("Remove -R 1-2").names
        ['petallength', 'petalwidth', 'class']
        """
        scheme = convert_to_filter(line)
        filtered_data = threads.run_in_worker(lambda: preprocessing.apply_filter(scheme, self._state))
        emit_warnings(filtered_data.origin.notes[len(self.notes) :])
        return Dataset(filtered_data)

    def to_frame(self, weights: str | None = None) -> "pd.DataFrame":
        """Copy the data to a DataFrame.

        Parameters
        ----------
        weights : str, optional
            The name of an additional column for the row weights.

        Returns
        -------
        DataFrame
            Every column, including the target. Data from a DataFrame gets its original index and dtypes.
        """
        frame = identifiers.restore_id_columns(self._state).to_frame()
        record: dict[str, object] = {"id_names": self.id_columns} if self.id_columns else {}
        origin = self._state.origin
        if origin.steps or "weka.filters." in self.relation:  # so that a model does not filter these rows again
            record |= {"relation": self.relation, "digest": self.digest, "fingerprint": origin.filter_fingerprint}
        if record:
            frame.attrs[EXPORT_ATTRIBUTE] = record
        if weights is not None:
            if weights in frame.columns:
                raise DataError(f"weights must be a new column name; the data already has {weights!r}.")
            frame[weights] = self.weights.copy()
        return frame

    def describe(self) -> "pd.DataFrame":
        """Tabulate the statistics that the Explorer's Preprocess tab shows for each attribute.

        Returns
        -------
        DataFrame
            A row per attribute, with its ``type``; the counts ``missing``, ``distinct`` and ``unique``, which is the
            number of values that occur once; and for numbers and dates the ``min``, ``max``, ``mean`` and sample
            ``std``. As in Weka, the mean and the standard deviation use the row weights.

        Examples
        --------
        >>> wb.load("arff_data/iris.arff").describe().loc["sepallength", ["min", "max"]].tolist()
        [4.3, 7.9]
        """
        import pandas as pd

        return pd.DataFrame(summarize_columns(self._state)).drop(columns="labels").set_index("name")

    def to_weka(self) -> "Instances":
        """Copy the data to python-weka-wrapper3.

        Returns
        -------
        weka.core.dataset.Instances
            Its class index is the target's, or unset for unlabelled data.
        """
        data = identifiers.restore_id_columns(self._state)
        wrapped_instances = wrapper.wrap_instances(call_java(instances.copy_instances, data.instances))
        setattr(wrapped_instances, EXPORT_ATTRIBUTE, {"id_names": self.id_columns})
        return wrapped_instances

    def to_liac(self) -> liac.LiacDict:
        """Copy the data to liac-arff's representation.

        Returns
        -------
        dict
            The argument of ``arff.dump``.

        Raises
        ------
        DataError
            If the data has dates or row weights, which liac-arff does not support.
        """
        return liac.create_dict(identifiers.restore_id_columns(self._state).table, self.id_columns)

    def save(self, path: files.PathLike) -> None:
        """Write the data with full precision. An existing file is replaced only when the new one is complete.

        Parameters
        ----------
        path : path-like
            A name that ends in ``.arff``, ``.csv``, ``.tsv``, ``.xrff``, ``.json`` or ``.libsvm``, optionally
            followed by ``.gz``. For C4.5, ``.names`` or ``.data`` writes both files.

        Raises
        ------
        DataError
            If the format cannot store the data, the file cannot be written, or the data was loaded from it.
        """
        files.check_output_paths(converter_writer.list_output_paths(path), [self._state.origin.absolute_path])
        data = identifiers.restore_id_columns(self._state)
        table = data.table
        suffix = files.get_suffix(path)
        if suffix == ".arff":
            arff_writer.write_arff(table, path, self.id_columns)
        elif suffix in _SEPARATORS_BY_SUFFIX:
            from wekabridge.io.csv_writer import write_csv  # imports pyarrow

            emit_warnings(write_csv(table, path, _SEPARATORS_BY_SUFFIX[suffix]))
        elif suffix in converter_writer.SUFFIXES:
            emit_warnings(converter_writer.write_converted_file(table, data.target_index, path))
            if self.id_columns:
                emit_warnings(
                    [f"{suffix} files do not mark ID columns. Load the file with id_column={self.id_columns}."]
                )
        else:
            raise DataError(
                f"The file name must end in .arff, .csv, .tsv, .xrff, .json, .libsvm or .names, with or without .gz; "
                f"got {path}."
            )


def get_state(dataset: Dataset) -> DatasetState:
    """Return the content of `dataset`, for use inside wekabridge."""
    return dataset._state
