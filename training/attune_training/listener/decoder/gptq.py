"""GPTQ (Frantar et al. 2023): rounds a column at a time, and lets the rest make up for its error.

Columns go in order of their inputs' energy. The groups' scales are fixed beforehand, so the stored
matrix keeps its own order and needs no permutation.
"""

import torch
from torch import Tensor

from .rounding import GROUP, FourBit, grouped, nearest_levels, peaks

#: This share of the Hessian's mean diagonal is added to its diagonal.
DAMPING = 0.01
#: The levels that a group's peak is tried at. Past -8 or 7 it is clipped.
PEAK_LEVELS = [*(-7 - i / 4 for i in range(13)), *(6.5 + i / 2 for i in range(4))]
#: Columns are updated this many at a time.
BLOCK = 128


def damped(hessian: Tensor) -> Tensor:
    extra = DAMPING * hessian.diagonal().mean().clamp(min=1e-12)
    return hessian + extra * torch.eye(len(hessian), dtype=hessian.dtype)


def search_scales(matrix: Tensor, importance: Tensor) -> Tensor:
    """For each group, the scale that gives the least squared error, weighed by column."""
    weights, found = grouped(importance[None]), []
    for rows in torch.split(matrix, BLOCK):
        tried = torch.stack([peaks(rows) / level for level in PEAK_LEVELS]).float().half()
        groups = grouped(rows)
        errors = [
            ((nearest_levels(groups, scales) * scales - groups).square() * weights).sum(2)
            for scales in tried.to(matrix)[..., None]
        ]
        found.append(tried.gather(0, torch.stack(errors).argmin(0, keepdim=True))[0])
    return torch.cat(found)


def gptq(matrix: Tensor, hessian: Tensor) -> FourBit:
    """`hessian` is XᵀX for the matrix's inputs X, [tokens, columns]."""
    order = hessian.diagonal().argsort(descending=True, stable=True)
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(damped(hessian)[order][:, order]))
    factor = torch.linalg.cholesky(inverse, upper=True)
    # What an error in a column costs, once the later columns have made up for it.
    importance = factor.diagonal()[order.argsort()] ** -2
    scales = search_scales(matrix, importance)

    columns, steps = matrix.T[order].contiguous(), scales.to(matrix).T[order // GROUP]
    levels = torch.empty_like(columns)
    for start in range(0, len(columns), BLOCK):
        stop = min(start + BLOCK, len(columns))
        errors = torch.empty_like(columns[start:stop])
        for i in range(start, stop):
            levels[i] = nearest_levels(columns[i], steps[i])
            errors[i - start] = (columns[i] - levels[i] * steps[i]) / factor[i, i]
            columns[i + 1 : stop].addr_(factor[i, i + 1 : stop], errors[i - start], alpha=-1)
        columns[stop:].addmm_(factor[start:stop, stop:].T, errors, alpha=-1)
    return FourBit(levels[order.argsort()].T.contiguous().to(torch.int8), scales)
