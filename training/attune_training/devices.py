"""Where training runs: on a GPU if there is one, and in several processes under `torchrun`.

Data stays on the CPU, and a model moves its input to wherever it is. The processes split each
batch between them, so their number changes the speed and not the recipe.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

import torch
from torch import Tensor, distributed, nn

from .data.files import DataError

T = TypeVar("T")

#: Where the processor has them, 16-bit products are about twice as fast; elsewhere far slower.
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
#: The others wait while the leader validates and exports.
PATIENCE = timedelta(hours=2)


def device() -> torch.device:
    if not torch.cuda.is_available():
        return torch.device("cpu")
    number, count = int(os.environ.get("LOCAL_RANK", "0")), torch.cuda.device_count()
    if number >= count:
        raise DataError(f"Each process needs a GPU, and there are {count}: lower --nproc-per-node")
    return torch.device("cuda", number)


def mixed_precision(model: nn.Module) -> torch.autocast:
    if next(model.parameters()).is_cuda:
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.autocast("cuda", torch.bfloat16 if is_native else None, enabled=is_native)
    return torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16)


@contextmanager
def processes() -> Iterator[None]:
    """Joins the other processes that `torchrun` started, if it did."""
    if "WORLD_SIZE" not in os.environ:
        yield
        return
    if device().type == "cuda":
        torch.cuda.set_device(device())
    distributed.init_process_group("nccl" if device().type == "cuda" else "gloo", timeout=PATIENCE)
    yield
    leave_the_others()


def leave_the_others() -> None:
    if distributed.is_initialized():
        distributed.destroy_process_group()


def rank() -> int:
    return distributed.get_rank() if distributed.is_initialized() else 0


def process_count() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def is_leader() -> bool:
    """One process prints and writes for all."""
    return rank() == 0


def wait_for_all() -> None:
    if distributed.is_initialized():
        distributed.barrier()


def shared(total: Callable[[list[T]], Tensor], batch: list[T]) -> Tensor:
    """This process's part in a loss that is a sum. The parts' mean is `total(batch)`."""
    mine = batch[rank() :: process_count()]
    return total(mine) * process_count() if mine else torch.zeros((), requires_grad=True)


def average(model: nn.Module, loss: Tensor) -> float:
    """Replaces the gradients with their means over the processes, and gives the loss's mean."""
    if process_count() == 1:
        return loss.item()
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    gradients = [torch.zeros_like(p) if p.grad is None else p.grad for p in trained]
    notes = trained[0].new_tensor([loss.item(), *(p.grad is not None for p in trained)])
    joined = torch.cat([notes, *(gradient.flatten() for gradient in gradients)])
    distributed.all_reduce(joined)
    notes, *means = torch.split(joined / process_count(), [len(notes), *map(torch.numel, trained)])
    mean_loss, *used = notes.tolist()
    for parameter, mean, is_used in zip(trained, means, used, strict=True):
        # The optimiser passes over a parameter with no gradient, but moves one whose gradient is 0.
        parameter.grad = mean.view_as(parameter) if is_used else None
    return float(mean_loss)
