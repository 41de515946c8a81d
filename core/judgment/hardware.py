"""Where models run."""

import ctypes
import platform

import torch

from core.errors import MootcourtError

# glibc would return each pass's tensors to the system, and a sixth of the time would go on getting
# them back. These are its M_MMAP_THRESHOLD and M_TRIM_THRESHOLD.
if platform.libc_ver()[0] == "glibc":
    for option, megabytes in [(-3, 31), (-1, 128)]:
        ctypes.CDLL(None).mallopt(option, megabytes * 2**20)


def choose_device(name: str = "auto") -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise MootcourtError("No CUDA GPU is available to PyTorch on this machine.")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16 itself; emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch.cpu._is_avx512_bf16_supported()


def describe_device(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"{(threads := torch.get_num_threads())} CPU core{'s' * (threads > 1)}"
