"""A model as a stand-alone NumPy script, and as a PyTorch module."""

import re
from collections.abc import Iterator

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.run import Run
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.export import python_source
from gradient_core.export.code_listing import Listing
from gradient_core.export.python_source import Identifiers
from gradient_core.export.request import render, sentence_read
from gradient_core.keys import as_keys
from gradient_core.notation.libraries import Library, numpy_helpers
from gradient_core.ops import inputs
from gradient_core.ops.operation import Name


def _given_array(listing: Listing, name: Name) -> Array:
    run = listing.run
    rows = run.rows(name)
    array = rows if run.is_sequence(name.node) else np.asarray(rows[0])
    return array.astype(int if name in listing.whole_numbers else float)


def _numpy_inputs(listing: Listing) -> Iterator[str]:
    run = listing.run
    for name in listing.given:
        array, variable = _given_array(listing, name), listing.variable(name)
        ids = rows_in_use(run, name.node) if name.role == "value" else None
        if ids is not None and python_source.is_packed(array) and len(ids) < len(array):
            yield f"{variable} = np.zeros({array.shape})  # Only the rows that this sentence uses:"
            yield f"{variable}[{ids.tolist()}] = {python_source.entries(array[ids])}"
        elif name in listing.whole_numbers:
            cast = ", int" * (python_source.is_packed(array) or not array.size)
            yield f"{variable} = np.array({python_source.entries(array)}{cast})"
        else:
            yield f"{variable} = np.array({python_source.entries(array)})"


def _shared_fields(listing: Listing, data: list[str], helpers: list[str]) -> dict[str, object]:
    run = listing.run
    unpacks = any("unpack((" in line for line in data)
    return {
        "output": run.output,
        "is_summed": run.output_is_summed,
        "unpacks": unpacks,
        "helpers": [*helpers, *[python_source.UNPACK] * unpacks],
        "sentence": sentence_read(run) or "",
    }


def numpy_script(run: Run) -> str:
    """A script of the forward and backward pass. It sets the dicts `values` and `gradients`."""
    listing = Listing(run, Library.NUMPY)
    data = list(_numpy_inputs(listing))
    forward = list(listing.source(listing.forward, +1))
    backward = list(listing.source(listing.backward, -1))
    values = {name: listing.variable(Name("value", name)) for name in run.names}
    gradients = {
        name: listing.variable(Name("gradient", name))
        if Name("gradient", name) in listing.backward
        else f"np.zeros_like({values[name]})"
        for name in as_keys(run.gradients)
    }
    return render(
        "numpy.py.jinja",
        **_shared_fields(listing, data, numpy_helpers("\n".join([*forward, *backward]))),
        data=data,
        lengths=dict(zip(listing.lengths, map(run.steps_of, run.plan.timekeepers), strict=True)),
        forward=forward,
        backward=backward,
        values=values,
        gradients=gradients,
    )


def _torch_tensor(listing: Listing, name: Name, indent: str) -> str:
    entries = python_source.entries(_given_array(listing, name), indent)
    if name in listing.whole_numbers:
        return f"torch.tensor({entries}, dtype=torch.long)"
    return f"tensor({entries})"


def torch_module(run: Run) -> str:
    """An nn.Module with the model's weights. Run as a script, it sets `values` and `gradients`."""
    listing, attributes = Listing(run, Library.TORCH), Identifiers(())
    weights, arguments, setup = {}, {}, []
    for name in listing.given:
        variable, node = listing.variable(name), run.graph.nodes[name.node]
        is_argument = name.role == "noise" or isinstance(node.op, inputs.FromSentence)
        is_data = (
            node.op in (inputs.input_, inputs.sequence) and name.node not in run.graph.settings
        )
        if is_argument or (is_data and node.named) or run.is_sequence(name.node):
            arguments[variable] = _torch_tensor(listing, name, "    ")
            continue
        # All of nn.Module's own attributes begin like this. The prefix avoids a clash with them.
        attribute = attributes.new(
            f"p_{variable}" if re.match("[a-z]{2}|T_", variable) else variable
        )
        tensor = _torch_tensor(listing, name, " " * 8)
        weights[variable] = attribute
        if name.node in run.parameters:
            setup.append(f"self.{attribute} = nn.Parameter({tensor})")
        else:
            setup.append(f'self.register_buffer("{attribute}", {tensor})')
    sequences = [listing.variable(Name("value", key)) for key in run.plan.timekeepers]
    forward = list(listing.source(listing.forward, +1))
    return render(
        "torch.py.jinja",
        **_shared_fields(listing, [*setup, *arguments.values()], []),
        setup=setup,
        weights=weights,
        arguments=arguments,
        lengths=dict(zip(listing.lengths, sequences, strict=True)),
        forward=forward,
        values={name: listing.variable(Name("value", name)) for name in run.names},
        result=listing.variable(Name("value", run.output)),
        result_is_list=Name("value", run.output) in listing.forward and run.is_sequence(run.output),
        differentiated=list(run.gradients),
    )
