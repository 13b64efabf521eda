"""Stretches the columns of a matrix whose inputs are large, so that rounding spares them.

Whatever gives the matrix its inputs shrinks by as much, so the float model is unchanged (Lin et al.
2024, AWQ). The factors are small enough to ship, and TypeScript applies them to the byte.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .batch import Batch, scored_logits
from .calibration import token_limits
from .model import Adapted, Decoder

#: For each matrix, the tensor whose last rows scale its inputs.
FEEDERS = {
    "query_key_value": "attention_norm",
    "output": "query_key_value",
    "gate_up": "feed_forward_norm",
    "down": "gate_up",
}
#: This share of the mean energy is added to each column's, for inputs that the sample never stirs.
DAMPING = 0.01


def input_energies(model: Decoder, batches: Sequence[Batch]) -> dict[nn.Module, Tensor]:
    """For each matrix, the sum of each of its inputs' squares."""
    energies: dict[nn.Module, Tensor] = {}

    def record(matrix: nn.Module, given: tuple[Tensor]) -> None:
        inputs = given[0].float()
        energies[matrix] = (inputs * token_limits(inputs)).square().sum(0) + energies.get(matrix, 0)

    matrices = [module for module in model.modules() if isinstance(module, Adapted)]
    hooks = [matrix.register_forward_pre_hook(record) for matrix in matrices]
    for batch in batches:
        scored_logits(model, batch)
    for hook in hooks:
        hook.remove()
    return energies


def _factors(energy: Tensor, matrix: Tensor) -> Tensor:
    """A column's error falls with its own factor's square and rises with the others', so the sum is
    least where each factor's fourth power is its input's energy over its weights'."""
    inputs, weights = (e / e.mean() + DAMPING for e in (energy, matrix.float().square().sum(0)))
    logs = (inputs / weights).log() / 4
    return (logs - logs.mean()).exp()


def find_balance(model: Decoder, batches: Sequence[Batch]) -> dict[str, Tensor]:
    """`NAME.columns` multiplies a matrix's columns, and `NAME.rows` a tensor's last rows."""
    config, energies, balance = model.config, input_energies(model, batches), {}
    for number in range(config.layers):
        for part, feeder in FEEDERS.items():
            matrix = model.layer(number).get_submodule(part)
            columns = rows = _factors(energies[matrix], matrix.get_buffer("weight"))
            if part == "output":
                # The heads that share a value head must share its factors.
                heads = columns.view(config.key_value_heads, -1, config.head_width)
                shared = heads.mean(1, keepdim=True)
                columns, rows = shared.expand_as(heads).flatten(), shared.flatten()
            balance[f"layers.{number}.{part}.columns"] = columns
            balance[f"layers.{number}.{feeder}.rows"] = 1 / rows
    return balance


def balanced(floats: dict[str, Tensor], balance: dict[str, Tensor]) -> dict[str, Tensor]:
    def scaled(name: str, tensor: Tensor) -> Tensor:
        stem = name.removesuffix(".weight")
        matrix = tensor.reshape(len(tensor), -1) * balance.get(f"{stem}.columns", 1)
        rows = balance.get(f"{stem}.rows", torch.ones(0))
        matrix[len(matrix) - len(rows) :] *= rows[:, None]
        return matrix.view(tensor.shape)

    return {name: scaled(name, tensor) for name, tensor in floats.items()}
