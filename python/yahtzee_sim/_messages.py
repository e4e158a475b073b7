"""A message to or from Node is two 32-bit lengths, that much JSON, and that many bytes."""

import json
import struct
from io import BufferedReader
from typing import Any

import numpy as np
from numpy.typing import NDArray

Fields = dict[str, Any]
Bytes = NDArray[np.uint8]
Reply = tuple[Fields, Bytes]

LENGTHS = struct.Struct("=II")


def message(text: bytes, data: bytes) -> bytes:
    return LENGTHS.pack(len(text), len(data)) + text + data


def receive(stream: BufferedReader, longest: int = 2**32) -> Reply:
    """Raises EOFError if the other side has gone, and OverflowError if a part is longer than `longest`."""
    lengths = stream.read(LENGTHS.size)
    if len(lengths) < LENGTHS.size:
        raise EOFError
    text_length, length = LENGTHS.unpack(lengths)
    if max(text_length, length) > longest:
        raise OverflowError
    text, data = stream.read(text_length), np.empty(length, np.uint8)
    if len(text) < text_length or stream.readinto(data.data) < length:
        raise EOFError
    return json.loads(text) if text else {}, data
