"""The parameters of a user's function."""

import inspect
import sys
from collections.abc import Callable
from typing import Any

if sys.version_info >= (3, 14):  # which works out annotations on demand, and fails at names that only type checkers see
    from annotationlib import Format

    _FORMAT = {"annotation_format": Format.FORWARDREF}
else:
    _FORMAT: dict[str, Any] = {}


def signature_of(function: Callable[..., Any], follow_wrapped: bool = True) -> inspect.Signature:
    return inspect.signature(function, follow_wrapped=follow_wrapped, **_FORMAT)
