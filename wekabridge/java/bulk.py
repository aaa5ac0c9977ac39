"""Loops that run inside the JVM, so that there is no Python-to-Java call per row or per cell.

The product has no Java source to contain such a loop. Instead, a method handle is wrapped in a proxy that implements
`java.util.function.Function`, and a Java stream maps that function.

A method is identified by a signature of the form ``package.Class.method(type, type)``. The method ``new`` is the
constructor. The first argument of an instance method is its receiver.
"""

import os
from collections.abc import Sequence
from functools import cache

import jpype
import jpype.nio
import numpy as np
from numpy.typing import ArrayLike, NDArray

from wekabridge.java.classes import JavaObject, get_class
from wekabridge.schema import FloatArray

_PRIMITIVE_TYPES = {"int": jpype.JInt, "double": jpype.JDouble, "boolean": jpype.JBoolean, "byte": jpype.JByte}
_MIN_BUFFER_COPY_LENGTH = 20_000
_MAX_BUFFER_BYTES = 1 << 31
_HEAP_RESERVE_BYTES = 1 << 18
# Strings are transferred as one joined string. The separator is random, so that no user's text contains it.
_STRING_SEPARATOR = f"\x1f{os.urandom(5).hex()}\x1e"


@cache
def _get_type(name: str) -> JavaObject:
    element_name = name.removesuffix("[]")
    element_type = _PRIMITIVE_TYPES.get(element_name) or get_class(element_name)
    java_type = element_type if element_name == name else element_type[:]
    return java_type.class_


@cache
def _get_method_handle(signature: str) -> JavaObject:
    qualified_name, _, parameter_list = signature.removesuffix(")").partition("(")
    class_name, _, method_name = qualified_name.rpartition(".")
    parameter_types = [_get_type(name) for name in parameter_list.split(", ") if name]
    lookup = get_class("java.lang.invoke.MethodHandles").publicLookup()
    if method_name == "new":
        return lookup.unreflectConstructor(_get_type(class_name).getConstructor(*parameter_types)).asFixedArity()
    return lookup.unreflect(_get_type(class_name).getMethod(method_name, *parameter_types))


def _create_proxy(interface_name: str, method_handle: JavaObject) -> JavaObject:
    proxies = get_class("java.lang.invoke.MethodHandleProxies")
    return proxies.asInterfaceInstance(_get_type(interface_name), method_handle)


@cache
def get_function(signature: str, interface_name: str = "Function") -> JavaObject:
    """Return a method as an interface of java.util.function."""
    return _create_proxy(f"java.util.function.{interface_name}", _get_method_handle(signature))


@cache
def _get_spreading_function(signature: str, is_iterator: tuple[bool, ...]) -> JavaObject:
    """Return a Function that takes the arguments as one array, and calls ``next`` on those that are iterators.

    It is bound to no data, so the JIT compiler compiles it once instead of once per fold.
    """
    method_handles = get_class("java.lang.invoke.MethodHandles")
    handle = _get_method_handle(signature)
    handle = handle.asType(handle.type().generic())
    for index in np.flatnonzero(is_iterator).tolist()[::-1]:  # the filter that is added last runs first
        handle = method_handles.filterArguments(handle, index, _get_method_handle("java.util.Iterator.next()"))
    handle = handle.asSpreader(_get_type("java.lang.Object[]"), len(is_iterator))
    return _create_proxy("java.util.function.Function", handle)


def call_with_heap_reserve(signature: str, *arguments: JavaObject) -> JavaObject:
    """Call a method that may leave the heap full.

    JPype loops forever on an exception that it has no memory to convert. A FutureTask therefore holds the exception
    until the reserved memory has been released.
    """
    method_handles = get_class("java.lang.invoke.MethodHandles")
    bound_handle = method_handles.insertArguments(_get_method_handle(signature), 0, jpype.JObject[:](arguments))
    task = get_class("java.util.concurrent.FutureTask")(_create_proxy("java.util.concurrent.Callable", bound_handle))
    reserve = jpype.JByte[:](_HEAP_RESERVE_BYTES)
    task.run()
    del reserve
    return task.get()


def create_int_array(values: ArrayLike) -> JavaObject:
    """Copy `values` to an int[]."""
    return jpype.JInt[:](np.ascontiguousarray(values, dtype=np.int32))


def create_double_array(values: ArrayLike) -> JavaObject:
    """Copy `values`, flattened, to a double[]."""
    flat_values = np.ascontiguousarray(values, dtype=np.float64).ravel()
    if len(flat_values) < _MIN_BUFFER_COPY_LENGTH or flat_values.nbytes >= _MAX_BUFFER_BYTES:
        return jpype.JDouble[:](flat_values)
    # JPype converts an array element by element. A direct buffer, which must be writable, is copied in one step.
    writable_bytes = np.require(flat_values, requirements="W").view(np.uint8)
    buffer = jpype.nio.convertToDirectBuffer(writable_bytes).order(get_class("java.nio.ByteOrder").nativeOrder())
    java_array = jpype.JDouble[:](len(flat_values))
    buffer.asDoubleBuffer().get(java_array)
    return java_array


def create_string_list(strings: Sequence[str]) -> JavaObject:
    """Copy `strings` to a List<String>."""
    pattern = get_class("java.util.regex.Pattern").compile(_STRING_SEPARATOR)
    java_array = pattern.split(_STRING_SEPARATOR.join(strings), -1)
    return get_class("java.util.Arrays").asList(java_array).subList(0, len(strings))


def _convert_argument(argument: object) -> JavaObject:
    if not isinstance(argument, np.ndarray):
        return argument
    java_array = create_double_array(argument) if argument.dtype.kind == "f" else create_int_array(argument)
    return get_class("java.util.Arrays").stream(java_array).iterator()


def map_method(signature: str, call_count: int, *arguments: object) -> JavaObject:
    """Return a lazy Stream of the results of `call_count` calls of one method.

    A numpy array or a Java Iterator supplies one element to each call. Any other argument is passed to every call.
    """
    iterator_class = get_class("java.util.Iterator")
    java_arguments = [_convert_argument(argument) for argument in arguments]
    is_iterator = tuple(isinstance(argument, iterator_class) for argument in java_arguments)
    argument_arrays = get_class("java.util.Collections").nCopies(call_count, jpype.JObject[:](java_arguments))
    return argument_arrays.stream().map(_get_spreading_function(signature, is_iterator))


def repeat_method(signature: str, call_count: int, *arguments: object) -> None:
    """Run the calls of `map_method` for their side effects."""
    map_method(signature, call_count, *arguments).toArray()  # Stream.count would skip the calls


def run_alternately(call_count: int, first_calls: JavaObject, second_calls: JavaObject) -> None:
    """Run the calls of two Streams of `map_method` in turn, for their side effects."""
    signature = "java.util.Objects.equals(java.lang.Object, java.lang.Object)"  # only its arguments matter
    repeat_method(signature, call_count, first_calls.iterator(), second_calls.iterator())


def collect_with_heap_reserve(stream: JavaObject) -> JavaObject:
    """Run the calls of a Stream that may leave the heap full, and return the List of their results."""
    return call_with_heap_reserve("java.util.stream.Stream.toList()", stream)


def select_elements(java_list: JavaObject, indices: NDArray[np.integer]) -> JavaObject:
    """Return a List of the elements at `indices`."""
    return map_method("java.util.List.get(int)", len(indices), java_list, indices).toList()


def repeat_elements(java_list: JavaObject, counts: Sequence[int]) -> JavaObject:
    """Return an Iterator that yields each element of a List as often as `counts` specifies."""
    return select_elements(java_list, np.repeat(np.arange(len(counts)), counts)).iterator()


def split_array(java_array: JavaObject, offsets: NDArray[np.integer]) -> JavaObject:
    """Return an Iterator over the slices of an int[] or a double[] between consecutive `offsets`."""
    array_type = "int[]" if isinstance(java_array, jpype.JInt[:]) else "double[]"
    signature = f"java.util.Arrays.copyOfRange({array_type}, int, int)"
    return map_method(signature, len(offsets) - 1, java_array, offsets[:-1], offsets[1:]).toList().iterator()


def split_matrix(matrix: FloatArray) -> JavaObject:
    """Return an Iterator over the rows of `matrix`, each as a double[]."""
    row_count, column_count = matrix.shape
    return split_array(create_double_array(matrix), np.arange(row_count + 1) * column_count)


def copy_to_numpy(java_array: JavaObject) -> FloatArray:
    """Copy a double[] or a double[][]."""
    return np.array(java_array, dtype=np.float64)


def collect_numbers(stream: JavaObject, getter_signature: str = "java.lang.Number.doubleValue()") -> FloatArray:
    """Call a numeric getter on each element of a Stream."""
    return copy_to_numpy(stream.mapToDouble(get_function(getter_signature, "ToDoubleFunction")).toArray())


def collect_number_pairs(stream: JavaObject, first_signature: str, second_signature: str) -> FloatArray:
    """Call two numeric getters on each element of a Stream, which the heap holds one at a time. Return two columns."""
    collectors = get_class("java.util.stream.Collectors")
    first, second = (
        collectors.mapping(get_function(name), collectors.toList()) for name in (first_signature, second_signature)
    )
    create_pair = get_function("java.util.List.of(java.lang.Object, java.lang.Object)", "BiFunction")
    columns = stream.collect(collectors.teeing(first, second, create_pair))
    return np.column_stack([collect_numbers(column.stream()) for column in columns])


def concatenate_arrays(stream: JavaObject) -> FloatArray:
    """Concatenate a Stream of double[]."""
    return copy_to_numpy(stream.flatMapToDouble(get_function("java.util.Arrays.stream(double[])")).toArray())


def concatenate_int_arrays(stream: JavaObject) -> NDArray[np.intp]:
    """Concatenate a Stream of int[]."""
    return np.array(stream.flatMapToInt(get_function("java.util.Arrays.stream(int[])")).toArray(), dtype=np.intp)


def collect_strings(stream: JavaObject) -> list[str]:
    """Copy a Stream<String> to a list."""
    java_strings = stream.toList()
    joined_text = str(get_class("java.lang.String").join(_STRING_SEPARATOR, java_strings))
    return joined_text.split(_STRING_SEPARATOR)[: java_strings.size()]
