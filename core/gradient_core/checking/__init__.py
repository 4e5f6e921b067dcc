"""Answers the question "is this gradient right?", in four ways.

    numerical   compares the model's gradients with slopes that are measured by nudging
    diagnosis   compares the user's gradients with the model's, and names the likely mistake
    switch      makes a known mistake on purpose, to show what it does
    practice    asks for gradients, and marks the answers

The last three share one table of known mistakes, in `mistakes`.
"""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from gradient_core.work import Work

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def quietly(stages: Callable[_Arguments, Work[_Result]]) -> Callable[_Arguments, Work[_Result]]:
    """Turns off NumPy's warnings of overflow and NaN, which checks report in their own words.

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
