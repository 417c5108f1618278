"""JSON that every reader takes as it was meant."""

import json
import math
import re
from typing import Any

_LARGEST_JSON_INTEGER = 2**53 - 1  # RFC 7493: beyond it, JavaScript rounds
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)  # fractions, and a workbook's dates
_MAY_BE_MISREAD = re.compile("[0-9]{16}|NaN|Infinity")


def json_text(value: object) -> str:
    """JSON in which a fraction, or an integer that a reader might round, is a string.

    >>> json_text({"distance": [7, 2**64]})
    '{"distance": [7, "18446744073709551616"]}'
    """
    if _MAY_BE_MISREAD.search(text := _ENCODER.encode(value)):
        text = _ENCODER.encode(_interoperable(value))
    # A byte that `read_text` let through is a lone surrogate, which UTF-8 can carry only as an escape.
    return text.encode(errors="backslashreplace").decode()


def _interoperable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _interoperable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_interoperable(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):  # JSON has no word for it
        return None
    return str(value) if isinstance(value, int) and abs(value) > _LARGEST_JSON_INTEGER else value
