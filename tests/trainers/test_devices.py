import os
import subprocess
import sys

import pytest
import torch

from core.encoders import hardware, onednn, pretrained
from core.errors import MootcourtError
from core.judgment.neural.encoder import ChunkEncoder
from mootcourt.jobs import wording
from mootcourt.jobs.machine import Machine, try_gpus


@pytest.mark.parametrize("device", ["pretended", "cuda"])
def test_every_method_runs_on_a_second_device(device, own_home, tmp_path):
    if device == "cuda" and hardware.gpu_problem():
        pytest.skip("needs a GPU")
    program = [sys.executable, "-m", "tests.trainers.on_a_device", device, tmp_path]
    done = subprocess.run(program, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-4000:]


def test_no_kernel_is_fetched_from_the_hub():
    assert os.environ["USE_HUB_KERNELS"] == "0"


def test_a_pass_fits_the_free_memory_and_can_be_halved(bert, monkeypatch):
    encoder = ChunkEncoder(bert).to("meta")
    encoder.width, encoder.backbone.config.num_hidden_layers = 768, 12
    monkeypatch.setattr(pretrained, "free_bytes", lambda device: 8 * 2**30)
    sizes = [encoder.chunks_a_pass]
    while encoder.halve_passes():
        sizes.append(encoder.chunks_a_pass)
    assert sizes == [31, 15, 7, 3, 1]


def test_a_gpu_that_fails_its_trial_is_not_used_and_the_cause_is_given(monkeypatch):
    def fail(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nMore.")

    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
    monkeypatch.setattr(torch, "ones", fail)
    monkeypatch.setattr(hardware, "gpu_problem", hardware.gpu_problem.__wrapped__)
    assert hardware.choose_device().type == "cpu"
    with pytest.raises(MootcourtError, match=r"no kernel image is available\.$"):
        hardware.choose_device("cuda")


def test_a_worker_lists_no_gpu_that_pytorch_cannot_use(tmp_path, monkeypatch):
    if not hardware.gpu_problem():
        pytest.skip("needs a machine without a GPU")
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho '0, GPU-0, Pretend, 1000'")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    (row,) = wording.worker_rows({"one": Machine.here(try_gpus())})
    assert row["GPUs"] == f"none in use. {hardware.gpu_problem()}"


def test_pytorchs_private_calls_are_not_needed(monkeypatch):
    monkeypatch.delattr(torch.cpu, "_is_avx512_bf16_supported")
    monkeypatch.setattr(torch.ops, "mkldnn", object())
    onednn.speed_up_products(layer := torch.nn.Linear(512, 512))
    assert (type(layer), hardware.has_bfloat16(torch.device("cpu"))) == (torch.nn.Linear, False)
