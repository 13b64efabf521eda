"""Carries sample conversations through the float and the quantised model, a matrix at a time.

Each matrix is first refitted, so that from the quantised model's inputs it gives more nearly the
float model's outputs, and is then rounded by GPTQ. Errors are so mended as they go, not piled up.

It is all in float64. Processors add up in different orders, and in float32 that would tip some
roundings, and through them all that follow: each machine would make a base of its own.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F

from .batch import Batch, masked_mix
from .gptq import damped, gptq
from .model import Decoder
from .rounding import FourBit

#: The share of the refit that is taken. All of it would also fit the sample's noise.
REFIT = 0.5
#: A conversation's first token has activations hundreds of times the others', and would be all
#: that was fitted. No token counts for more than this many times the median.
LARGEST_TOKEN = 3.0

#: A tensor for each batch, in the float model and in the quantised one.
Pair = tuple[list[Tensor], list[Tensor]]


def token_limits(rows: Tensor) -> Tensor:
    """For each token, the factor [T, 1] that brings it within `LARGEST_TOKEN`."""
    norms: Tensor = rows.norm(dim=1, keepdim=True).clamp(min=1e-12)
    return (LARGEST_TOKEN * norms.median() / norms).clamp(max=1)


def _fit(matrix: Tensor, inputs: list[Tensor], errors: list[Tensor]) -> FourBit:
    """`errors` are what the float matrix would leave wrong, given these inputs."""
    hessian, pull = matrix.new_zeros(matrix.shape[1], matrix.shape[1]), torch.zeros_like(matrix)
    for rows, error in zip(inputs, errors, strict=True):
        limit = token_limits(rows)
        limited, error = rows * limit, error * limit
        hessian.addmm_(limited.T, limited)
        pull.addmm_((error * token_limits(error)).T, limited)
    refit = torch.cholesky_solve(pull.T, torch.linalg.cholesky(damped(hessian)))
    return gptq(matrix + REFIT * refit.T, hessian)


class Calibration:
    """`model` gives the norms and the attention. Its own matrices are not read."""

    def __init__(self, model: Decoder, batches: list[Batch]) -> None:
        self.model = model
        self.views = [(model.angles(b.positions), masked_mix(model, b)) for b in batches]
        embedded = [model.embed(batch.tokens, batch.feelings) for batch in batches]
        self.stream: Pair = embedded, embedded

    def through(
        self, number: int, floats: dict[str, Tensor], done: dict[str, FourBit]
    ) -> dict[str, FourBit]:
        """Goes through the next layer, quantising those of its matrices that are not `done`."""
        layer, found = self.model.layer(number), dict(done)

        def each(step: Callable[[Tensor], Tensor], pair: Pair) -> Pair:
            return [step(x) for x in pair[0]], [step(x) for x in pair[1]]

        def attend(projected: list[Tensor]) -> list[Tensor]:
            return [layer.attend(x, *view) for x, view in zip(projected, self.views, strict=True)]

        def project(part: str, inputs: Pair, residual: Pair | None = None) -> Pair:
            name = f"layers.{number}.{part}.weight"

            def outputs(matrix: Tensor, side: int) -> list[Tensor]:
                matrix = matrix.double()
                products = [F.linear(x, matrix) for x in inputs[side]]
                if residual is None:
                    return products
                return [x + y for x, y in zip(residual[side], products, strict=True)]

            wanted = outputs(floats[name], 0)
            if name not in found:
                errors = [a - b for a, b in zip(wanted, outputs(floats[name], 1), strict=True)]
                found[name] = _fit(floats[name].double(), inputs[1], errors)
            return wanted, outputs(found[name].floats(), 1)

        projected = project("query_key_value", each(layer.attention_norm, self.stream))
        self.stream = project("output", (attend(projected[0]), attend(projected[1])), self.stream)
        projected = project("gate_up", each(layer.feed_forward_norm, self.stream))
        self.stream = project("down", each(layer.gate, projected), self.stream)
        return found

    def drift(self) -> float:
        """How far the median token now is from the float model's, as a share of its length."""
        exact, rounded = (torch.cat(side) for side in self.stream)
        return float(((rounded - exact).norm(dim=1) / exact.norm(dim=1)).median())
