"""Where models run."""

import ctypes
import logging
import os
import platform
import shutil
from functools import cache

import torch

from core.errors import MootcourtError

# glibc would return each pass's tensors to the system, and a sixth of the time would go on getting
# them back. These are its M_MMAP_THRESHOLD and M_TRIM_THRESHOLD.
if platform.libc_ver()[0] == "glibc":
    for option, megabytes in [(-3, 31), (-1, 128)]:
        ctypes.CDLL(None).mallopt(option, megabytes * 2**20)


def choose_device(name: str = "auto") -> torch.device:
    if name == "cpu":
        return torch.device("cpu")
    if (problem := gpu_problem()) and name == "cuda":
        raise MootcourtError(f"No CUDA GPU can be used. {problem}")
    return torch.device("cpu" if problem else "cuda")


@cache
def gpu_problem() -> str | None:
    """Why no GPU is used. One that PyTorch lists may still be too old for it, so it is tried."""
    if not torch.backends.cuda.is_built():
        problem = "This build of PyTorch has no CUDA."
    else:
        try:
            square = torch.ones(8, 8, device="cuda")
            (square @ square).sum().item()
        except RuntimeError as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            problem = f"PyTorch's trial of it failed: {cause}."
        else:
            return None
    if shutil.which("nvidia-smi") and os.environ.get("CUDA_VISIBLE_DEVICES") != "":
        logging.getLogger(__name__).warning("The CPU is used, and not the GPU. %s", problem)
    return problem


def free_bytes(device: torch.device) -> int:
    """Of a GPU, with what PyTorch holds in reserve."""
    spare = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
    return torch.cuda.mem_get_info(device)[0] + spare


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16 itself; emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    # PyTorch has no public way to ask. Without this private one, float32 is always right.
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"{(threads := torch.get_num_threads())} CPU core{'s' * (threads > 1)}"


if __name__ == "__main__":  # A worker asks in a process of its own, so as to hold no GPU memory.
    print(gpu_problem() or "")
