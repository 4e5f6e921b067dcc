"""Repairs the calls of blocks in a graph that is being edited, until they can be written again.

Whatever no longer forms a call, or a line that unpacks, becomes lines with plain names.
"""

from dataclasses import replace

from gradient_core.document.node_table import NodeTable
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph, Node, Place, components
from gradient_core.language.names import ATTRIBUTES
from gradient_core.language.sizes import Named, names_in, resolve
from gradient_core.language.unparser import Printer, print_expression, spelled
from gradient_core.ops import arithmetic, inputs


def dissolve(table: NodeTable, first: Key) -> None:
    """Make separate lines of a call, or of a line that unpacks."""
    members = [k for k, node in table.nodes.items() if node.result and node.result.first == first]
    for key in members:
        node = table.nodes[key]
        table.nodes[key] = replace(node, result=None, spelling=node.spelling if node.call else None)
        was = node.spelling
        if node.result and not node.call and was and spelled(node) and "cut" in node.options:
            options = {name: value for name, value in node.options.items() if name != "of"}
            pieces = (*was.pieces, f"[{node.result.position}]")
            picked = replace(was, options={k: was.options[k] for k in options}, pieces=pieces)
            table.nodes[key] = replace(table.nodes[key], options=options, spelling=picked)


def surfaced(table: NodeTable, key: Key) -> Key:
    """Give a node a line outside all blocks, by dissolving the calls around it."""
    key = table.named(key)
    if key.parent:
        for call in table.graph.scopes.around(key):
            dissolve(table, call)
        table.rekey(key, key := table.fresh_name(key.replace(".", "_")), named=True)
    return key


def mend_calls(table: NodeTable) -> bool:
    """Make one repair of which nodes form calls, and return whether one was needed."""
    graph = table.graph
    return any(mend(table, graph) for mend in (_broken, _orphans, _arguments, _inlined))


def mend_blocks(table: NodeTable) -> bool:
    """The same for the lines inside the calls. It needs all other repairs to be done."""
    graph = table.graph
    return any(mend(table, graph) for mend in (_unpackings, _moved, _adopted, _locals, _defaults))


def _broken(table: NodeTable, graph: Graph) -> bool:
    for first, results in graph.scopes.results.items():
        nodes = [graph.nodes[key] for key in results]
        result = nodes[0].result
        assert result is not None
        written = [p for each in result.arguments for p in each.written if isinstance(p, Named)]
        is_whole = len(results) == result.count and all(p.name in graph.nodes for p in written)
        is_together = all(
            node.named and key.parent == first.parent
            for key, node in zip(results, nodes, strict=True)
        )
        if not (is_whole and is_together) or (result.block and first.step):
            dissolve(table, first)
            return True
    return False


def _orphans(table: NodeTable, graph: Graph) -> bool:
    """Nodes whose call is gone move to the nearest call around it, or outside all blocks."""
    calls = graph.scopes.calls
    for key in graph.names:
        node, scope = graph.nodes[key], key.parent
        if scope and scope not in calls and node.place is not Place.INLINE:
            while scope and scope not in calls:
                scope = scope.parent
            name = "".join(c if f"a{c}".isidentifier() else "_" for c in key.within(scope))
            table.rekey(key, table.fresh_name(name, scope), named=True)
            return True
    return False


def _arguments(table: NodeTable, graph: Graph) -> bool:
    """An argument is a number, or a copy of what the call is given."""
    for call in graph.scopes.calls:
        for key in graph.scopes.arguments(call):
            node = graph.nodes.get(key)
            if node and (node.op is arithmetic.copy or _is_number(node)):
                continue
            source = table.add(Node(node.op, node.inputs, node.options)) if node else None
            if source:
                table.move_records({key: source})
            table.nodes[key] = Node(arithmetic.copy, (source,), named=True, place=Place.ARGUMENT)
            return True
    return False


def _is_number(node: Node) -> bool:
    is_written = node.op is inputs.input_ and node.options.keys() == {"value"}
    return is_written and repr(node.options["value"]).lstrip("-")[0].isdigit()


def _inlined(table: NodeTable, graph: Graph) -> bool:
    """What is written inside an expression gets a line once anything else refers to it."""
    scopes = graph.scopes
    hidden = {key for key in graph.names if graph.nodes[key].place is Place.INLINE}
    if not hidden:
        return False
    wanted = hidden - scopes.inside.keys()
    for key in hidden:
        users = [user for user, _ in graph.consumers[key]]
        if key in scopes.calls:
            is_fine = len(users) == 1
        else:
            result = graph.nodes[users[0]].result if users else None
            is_unpacked = result and not result.block and not graph.nodes[key].result
            is_fine = bool(result and is_unpacked and {*users} == {*scopes.results[result.first]})
        wanted |= set() if is_fine else {key}
    for user, node in graph.nodes.items():
        wanted |= hidden.intersection(names_in(tuple(node.options.values())))
        scope = scopes.written_in(user)
        for key in node.needs if user in scopes.inside else ():
            if graph.nodes[key].named and key not in hidden:
                while (key := key.parent) and key != scope:
                    wanted |= hidden & {key}
    if wanted:
        table.named(min(wanted))
    return bool(wanted)


def _unpackings(table: NodeTable, graph: Graph) -> bool:
    """The results of a line that unpacks must all still come from one expression."""
    for first, results in graph.scopes.results.items():
        if first in graph.scopes.calls:
            continue
        nodes = [graph.nodes[key] for key in results]
        texts = [spelled(node) for node in nodes]
        if not all(texts) or any(node.inputs != nodes[0].inputs for node in nodes):
            dissolve(table, first)
            return True
    return False


def _moved(table: NodeTable, graph: Graph) -> bool:
    """A spelling may use words that only its block knew, such as the `act` in act(z)."""
    old, scopes = table.document.graph.scopes, graph.scopes
    for key, node in graph.nodes.items():
        if not (node.spelling or node.call) or (was := table.was.get(key)) not in old.inside:
            continue
        pairs = [(old.written_in(was), scopes.written_in(key), False)]
        if key in scopes.callers and was in old.callers:
            pairs.append((old.callers[was], scopes.callers[key], True))
        for before, now, is_call in pairs:
            if not before or table.was.get(now) == before:
                continue
            has_words = any(argument.written for argument in old.calls[before].arguments)
            if is_call and has_words and node.call:
                call = node.call
                if call.called != call.block or any(
                    a.written and a.is_given for a in call.arguments
                ):
                    dissolve(table, key)
                    return True
            elif not is_call and node.spelling and (has_words or _measures_a_step(node)):
                table.nodes[key] = replace(node, spelling=None)
                return True
    return False


def _measures_a_step(node: Node) -> bool:
    return resolve(node.options, lambda size: replace(size, per_step=False)) != node.options


def _adopted(table: NodeTable, graph: Graph) -> bool:
    """A node that has been put between two nodes of one call becomes a line of its block."""
    scopes = graph.scopes
    for key in scopes.lines[NOWHERE] if scopes.calls else ():
        node = graph.nodes[key]
        if node.result or node.per_step or key == table.output or table.is_untouched(key):
            continue
        homes = {scopes.written_in(user) for user, _ in graph.consumers[key]}
        call = homes.pop() if len(homes) == 1 else NOWHERE
        reads_call = any(graph.nodes[s].named and s.parent == call for s in node.sources)
        if call and reads_call and not key.step:
            is_free = table.is_free(local := call.child(key))
            table.rekey(key, local if is_free else table.fresh_name(key, call), named=True)
            return True
    return False


def _locals(table: NodeTable, graph: Graph) -> bool:
    for key in graph.names:
        if (
            key.parent
            and key.local_name in ATTRIBUTES
            and graph.nodes[key].place is not Place.INLINE
        ):
            users = (k for k, node in graph.nodes.items() if key in node.needs)
            if any(graph.scopes.written_in(user) != key.parent for user in users):
                table.rekey(key, table.fresh_name(key.local_name, key.parent), named=True)
                return True
    return any(_mend_block(table, graph, call) for call in graph.scopes.calls)


def _mend_block(table: NodeTable, graph: Graph, call: Key) -> bool:
    """In a block, each line comes after those that it reads, and no name hides an outer one."""
    scopes, lines = graph.scopes, graph.scopes.lines[call]
    reads: dict[Key, list[Key]] = {}
    for line in (*lines, call):
        printer = Printer(graph, call)
        printer.line(line) if line != call else printer.last_line()
        reads[line] = [
            (call if key.is_under(call) else NOWHERE).child(key.within(call).partition(".")[0]).name
            for key in printer.mentioned
        ]
    line_of = {key: line for line in lines for key in scopes.targets(line)}
    groups = components(lines, lambda line: (line_of[k] for k in reads[line] if k in line_of))
    order = [line for group in groups for line in group]
    if len(groups) < len(lines) or any(
        line_of.get(k) == line for line in lines for k in reads[line]
    ):
        dissolve(table, call)
        return True
    if order != lines:
        table.put_in_order(order)
        return True
    known = {argument.name: call.child(argument.name) for argument in scopes.calls[call].arguments}
    seen, clashes = set(scopes.arguments(call)), []
    aliased = [key for key in line_of if graph.nodes[key].alias]
    for line in (*lines, call):
        for key in reads[line]:
            if known.get(name := graph.nodes[key].alias or key.local_name, key) != key:
                clashes.append(known[name])
        for key in scopes.targets(line) if line != call else ():
            known[name := graph.nodes[key].alias or key.local_name] = key
            clashes += [key] if call.child(name).unused(seen) != key else []
            seen.add(key)
    if clashes and aliased:
        table.nodes.update({key: replace(graph.nodes[key], alias="") for key in aliased})
    elif clashes and clashes[0] in graph.nodes:
        table.rekey(clashes[0], table.fresh_name(clashes[0].local_name, call), named=True)
    elif clashes:
        dissolve(table, call)
    return bool(clashes)


def _defaults(table: NodeTable, graph: Graph) -> bool:
    """An argument that was left to its default is written into the call once it has changed."""
    old = table.document.graph
    for first, call in graph.scopes.calls.items():
        for argument in call.arguments:
            if argument.is_given or argument.written:
                continue
            was = table.was.get(key := first.child(argument.name))
            if was is None or print_expression(old, was) != print_expression(graph, key):
                table.change_argument(key, replace(argument, is_given=True))
                return True
    return False
