"""Runs the training commands in `commands.json`, for `test_devices.py`.

It leaves out 16-bit products and dropout, which are all that depends on how a batch is split.
"""

import json
from pathlib import Path

import torch

from attune_training import command, devices, rebuild
from attune_training.tune.__main__ import run
from attune_training.tune.options import parse


def main(argv):
    devices.HAS_BFLOAT16 = False
    torch.nn.Dropout.forward = lambda _, x: x
    for name, *flags in json.loads(Path(argv[0]).read_text()):
        if name == "rebuild":
            rebuild.main(flags)
        else:
            run(parse([name, *flags]))


command.start(main)
