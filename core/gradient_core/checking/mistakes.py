"""The table of known mistakes: how each is made, what to call it, and how to mend it.

The diagnosis, the feedback in practice and the switch that turns a bug on all use this table. To
add a mistake, write a function that yields its slips, and give it a row here.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gradient_core.checking import slips_in_factors, slips_in_sums, slips_in_time
from gradient_core.checking.slips import Slip, together
from gradient_core.engine.backward import Backward
from gradient_core.errors import InputError, suggestion
from gradient_core.phrases import Phrase


@dataclass(frozen=True)
class Mistake:
    #: Given a right backward pass, yields every way and place in which to make this mistake.
    slips: Callable[[Backward], Iterator[Slip]]
    description: str
    remedy: str
    #: The variant that the switch prefers. Failing that, it takes the first that applies.
    most_usual: str = ""

    @property
    def name(self) -> str:
        return self.slips.__name__

    def feedback(self, how: str) -> list[str]:
        """What to tell someone who made it: what is wrong, `how` they made it, and the remedy."""
        return [self.description, Phrase("Your numbers come out if {how}.", how=how), self.remedy]

    def usual(self, right: Backward) -> Slip | None:
        """The most usual form of the mistake, made everywhere it can be. None if nowhere."""
        slips = list(self.slips(right))
        alike = [slip for slip in slips if slip.variant == self.most_usual]
        alike = alike or [slip for slip in slips if slip.variant == slips[0].variant]
        return together(alike) if alike else None

    def required(self, right: Backward) -> Slip:
        if slip := self.usual(right):
            return slip
        raise self.no_place()

    def no_place(self) -> InputError:
        return InputError("this model has no place where {name} could be made", name=self.name)


_TABLE = (
    Mistake(
        slips_in_time.dropped_carry,
        Phrase("The gradient carried from later steps is dropped."),
        Phrase(
            "A state affects all later losses: add what the next step sends back to its own share."
        ),
    ),
    Mistake(
        slips_in_time.wrong_time_step,
        Phrase("A value from the wrong time step is used."),
        Phrase("Each local gradient uses the values that the same step used on the way forward."),
        slips_in_time.UNDELAYED,
    ),
    Mistake(
        slips_in_sums.repeated_index,
        Phrase("An entry that is picked twice gets only one of its gradients."),
        Phrase("In NumPy, dE[ids] += g writes a repeated row once. Use np.add.at(dE, ids, g)."),
    ),
    Mistake(
        slips_in_sums.unsummed_broadcast,
        Phrase("The gradient of a broadcast value is not summed over its copies."),
        Phrase("Sum along every axis that the value was repeated along."),
    ),
    Mistake(
        slips_in_sums.overwritten_fan_out,
        Phrase("A value is used several times, and one message overwrites the others."),
        Phrase("Start the gradient at zero, and add each message with += where you have =."),
    ),
    Mistake(
        slips_in_factors.transposed,
        Phrase("A matrix is the wrong way round."),
        Phrase("For z = Wx with upstream δ, x gets Wᵀδ and W gets δxᵀ, which has W's shape."),
        slips_in_factors.UNTURNED,
    ),
    Mistake(
        slips_in_factors.missing_local_gradient,
        Phrase("The upstream gradient is passed on without its local gradient."),
        Phrase("At every node, downstream = upstream × local."),
    ),
    Mistake(
        slips_in_factors.wrong_slope,
        Phrase("A local gradient is the wrong one, or is taken at the wrong value."),
        Phrase("Work out the local gradient again, and see which value goes into it."),
    ),
    Mistake(
        slips_in_factors.diagonal_softmax,
        Phrase("Softmax is treated as if it worked entry by entry."),
        Phrase("Its Jacobian is diag(p) − ppᵀ: every score moves every probability."),
    ),
    Mistake(
        slips_in_time.wrong_order,
        Phrase("The scalar recurrence is read literally with matrices."),
        Phrase("Multiply by the next step's slope first, and by the transposed matrix after it."),
    ),
    Mistake(
        slips_in_sums.dropped_path,
        Phrase("One of the uses of a value is forgotten."),
        Phrase("A value gets one message from every place that uses it."),
    ),
    Mistake(
        slips_in_factors.sign,
        Phrase("The sign is wrong."),
        Phrase(
            "The gradient points uphill. The minus belongs to the update, and an error is o − y."
        ),
    ),
    Mistake(
        slips_in_factors.constant_factor,
        Phrase("The gradient is off by a constant factor."),
        Phrase(
            "Look for a lost 1/N, ½ or 2, a mean in place of a sum, a learning rate in it, or "
            "gradients that were not set to zero before the pass."
        ),
    ),
    Mistake(
        slips_in_sums.not_zeroed,
        Phrase("The backward pass ran twice, and the gradients were not set to zero in between."),
        Phrase("Messages are added with +=, so set every gradient to zero before each pass."),
    ),
)

#: In the order in which they are preferred when several fit.
MISTAKES: dict[str, Mistake] = {mistake.name: mistake for mistake in _TABLE}


def mistake_named(name: str) -> Mistake:
    if name not in MISTAKES:
        raise InputError(
            "there is no known mistake {name}{hint}", name=name, hint=suggestion(name, MISTAKES)
        )
    return MISTAKES[name]
