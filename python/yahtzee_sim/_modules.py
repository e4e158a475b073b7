"""Calls a PyTorch module in any of its forms, without importing PyTorch: plain, scripted, frozen or exported."""

import contextlib
import copy
import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ._arrays import to_numpy


def _module_of(function: Any) -> Any:
    """The module that a function is, or is a method of; else None."""
    torch = sys.modules.get("torch")
    module = getattr(function, "__self__", function)
    return module if torch is not None and isinstance(module, torch.nn.Module) else None


def _is_scripted(function: Any) -> bool:
    return _module_of(function) is function and isinstance(function, sys.modules["torch"].jit.ScriptModule)


def callable_of(given: Any) -> Any:
    """What `torch.export` gives is called through its module."""
    exports = sys.modules.get("torch.export")
    return given.module() if exports is not None and isinstance(given, exports.ExportedProgram) else given


def parameter_names(function: Any) -> list[str] | None:
    """The names of all its arguments, or None if it takes any."""
    if _is_scripted(function):
        return [each.name for each in function.forward.schema.arguments][1:]
    found = inspect.signature(getattr(function, "forward", function)).parameters.values()
    return None if any(each.kind is each.VAR_KEYWORD for each in found) else [each.name for each in found]


def _first_weight(module: Any) -> Any:
    """It tells the module's device and precision. Freezing turns the weights into constants of the code."""
    constants = module.code_with_constants[1].const_mapping.values() if _is_scripted(module) else []
    tensors = (each for each in [*module.parameters(), *module.buffers(), *constants] if hasattr(each, "dtype"))
    return next((each for each in tensors if each.is_floating_point()), None)


def _fixed_rows(module: Any) -> int | None:
    """Unless it is told otherwise, `torch.export` allows only as many rows as its example had."""
    nodes = getattr(getattr(module, "graph", None), "nodes", None)
    if _is_scripted(module) or nodes is None:
        return None
    example = next((node.meta.get("val") for node in nodes if node.op == "placeholder"), None)
    rows = example.shape[0] if hasattr(example, "shape") and example is not None else None
    return rows if isinstance(rows, int) else None


def _recorded_steps(module: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """The operations of an exported or traced module, each with its arguments by name."""
    torch = sys.modules["torch"]
    if _is_scripted(module):
        for node in module.inlined_graph.nodes():
            if node.kind().startswith("aten::") and node.schema() != "(no schema)":
                names = [each.name for each in torch._C.parse_schema(node.schema()).arguments]
                values = [each.toIValue() if each.node().kind() == "prim::Constant" else each for each in node.inputs()]
                yield node.kind(), dict(zip(names, values, strict=False))
        return
    graphs = (part.graph for part in module.modules() if isinstance(getattr(part, "graph", None), torch.fx.Graph))
    for node in (node for graph in graphs for node in graph.nodes):
        if schema := getattr(node.target, "_schema", None):
            yield (
                schema.name,
                dict(zip((each.name for each in schema.arguments), node.args, strict=False), **node.kwargs),
            )


def _trains(arguments: dict[str, Any]) -> bool:
    """Whether an operation has the mode of training fixed in it, and would do otherwise in evaluation."""
    if isinstance(arguments.get("dropout_p"), float):
        return bool(arguments["dropout_p"] > 0)
    is_fixed = any(arguments.get(name) is True for name in ("train", "training"))
    return is_fixed and arguments.get("p", arguments.get("dropout", arguments.get("running_mean"))) not in (0, None)


def _refuse_training(module: Any, name: str) -> None:
    for operation, arguments in _recorded_steps(module):
        if _trains(arguments):
            raise ValueError(
                f"This {name} was exported in training mode, so its {operation.removeprefix('aten::')} cannot be "
                "turned off. Call eval() on the module, and export or trace it again."
            )


def _mapped(change: Callable[[Any], Any], array: Any) -> Any:
    """Changes an array, or each of the arrays of `Cards`."""
    if not isinstance(array, dict):
        return change(array)
    changed = copy.copy(array)
    changed.update({key: change(column) for key, column in array.items()})
    return changed


def _in_batches(call: Callable[..., Any], rows: int) -> Callable[..., Any]:
    """Calls with exactly this many rows at a time. The last row fills up the last batch."""

    def batched(*arrays: Any, **params: Any) -> Any:
        first = arrays[0]
        count = len(next(iter(first.values())) if isinstance(first, dict) else first)
        answers = []
        for start in range(0, count, rows):
            chosen = np.arange(start, start + rows).clip(max=count - 1)
            batch = [_mapped(lambda column, chosen=chosen: column[chosen], each) for each in arrays]  # type: ignore[misc]
            answers.append(to_numpy(call(*batch, **params)))
        return np.concatenate(answers)[:count]

    return batched


def taking_numpy(given: Any, name: str) -> Callable[..., Any]:
    """A PyTorch module gets tensors of its own device and precision. It, or a method of one, runs as in evaluation."""
    function: Callable[..., Any] = callable_of(given)
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {type(function).__name__}.")
    module = _module_of(function)
    if module is None:
        return function
    torch = sys.modules["torch"]
    _refuse_training(module, name)
    weight = _first_weight(module)
    # Compiled code knows only the plain dict.
    is_compiled = _is_scripted(module) or hasattr(module, "graph")

    def tensor(array: Any) -> Any:
        if weight is None:
            return torch.as_tensor(array)
        return torch.as_tensor(array, dtype=weight.dtype if array.dtype.kind == "f" else None, device=weight.device)

    def argument(array: Any) -> Any:
        tensors = _mapped(tensor, array)
        return dict(tensors) if is_compiled and isinstance(tensors, dict) else tensors

    def call(*arrays: Any, **params: Any) -> Any:
        with evaluating(module):
            return function(*(map(argument, arrays) if module is function else arrays), **params)

    rows = _fixed_rows(module)
    return call if rows is None else _in_batches(call, rows)


@contextlib.contextmanager
def evaluating(module: Any) -> Iterator[None]:
    """Runs a PyTorch module as in evaluation, and leaves it as it was."""
    # An exported module refuses eval(), and a frozen one has no mode.
    training = [part for part in module.modules() if getattr(part, "training", False)]
    for part in training:
        part.training = False
    try:
        with sys.modules["torch"].no_grad():
            yield
    finally:
        for part in training:
            part.training = True
