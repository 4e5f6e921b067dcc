"""Is this gradient right? Numerical checks, known mistakes, diagnosis and practice."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from gradient_core.work import Work

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def quietly(stages: Callable[_Arguments, Work[_Result]]) -> Callable[_Arguments, Work[_Result]]:
    """Checks report overflow and NaN in their own words, so NumPy must not warn of them.

    The warnings are off only during each stage, since other code runs between the stages.
    """

    @wraps(stages)
    def quiet(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> Work[_Result]:
        work = stages(*args, **keywords)
        while True:
            try:
                with np.errstate(all="ignore"):
                    stage = next(work)
            except StopIteration as end:
                result: _Result = end.value
                return result
            yield stage

    return quiet
