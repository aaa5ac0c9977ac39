"""Java serialization, without a class filter. Use it only for objects that this process has created or validated."""

import jpype

from wekabridge.java import bulk
from wekabridge.java.classes import JavaObject, get_class


def serialize(*objects: JavaObject) -> bytes:
    """Write `objects` to one stream."""
    buffer = get_class("java.io.ByteArrayOutputStream")()
    stream = get_class("java.io.ObjectOutputStream")(buffer)
    for java_object in objects:
        stream.writeObject(java_object)
    stream.close()
    return bytes(memoryview(buffer.toByteArray()))


def open_byte_stream(content: bytes) -> JavaObject:
    """Return a buffered stream. Weka would add its own buffer to any other, and hide how much has been read."""
    return get_class("java.io.BufferedInputStream")(get_class("java.io.ByteArrayInputStream")(jpype.JByte[:](content)))


def open_object_stream(source: JavaObject) -> JavaObject:
    """Return Weka's ObjectInputStream, which also resolves the classes of Weka packages."""
    return get_class("weka.core.SerializationHelper").getObjectInputStream(source)


def deserialize(content: bytes) -> JavaObject:
    """Read the first object of a stream."""
    return open_object_stream(open_byte_stream(content)).readObject()


def deserialize_copies(content: bytes, count: int) -> JavaObject:
    """Return a List of independent copies of the first object of a stream."""
    sources = bulk.map_method("java.io.ByteArrayInputStream.new(byte[])", count, jpype.JByte[:](content))
    streams = sources.map(bulk.get_function("weka.core.SerializationHelper.getObjectInputStream(java.io.InputStream)"))
    return streams.map(bulk.get_function("java.io.ObjectInputStream.readObject()")).toList()


def clone_object(java_object: JavaObject) -> JavaObject:
    """Return a deep copy."""
    return deserialize(serialize(java_object))
