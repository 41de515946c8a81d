"""A pretended GPU, for machines without one. Importing this changes PyTorch for the whole process.

Its tensors keep real values on the CPU, and refuse what CUDA's refuse: to meet a CPU tensor in an
operation, and to become a NumPy array. It cannot show a fault in CUDA's own kernels.
"""

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map, tree_map_only
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

_setup_privateuseone_for_python_backend("second")
DEVICE = torch.device("second", 0)

aten = torch.ops.aten
_INDEXING = (
    aten.index.Tensor,
    aten.index_put.default,
    aten.index_put_.default,
    aten._index_put_impl_.default,
)
_cpu_tensor = torch.tensor


class Remote(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, values):
        layout = {"strides": values.stride(), "storage_offset": values.storage_offset()}
        made = cls._make_wrapper_subclass(
            cls, values.shape, dtype=values.dtype, device=DEVICE, **layout
        )
        made.values_ = values
        return made

    @classmethod
    def __torch_dispatch__(cls, operator, types, args=(), kwargs=None):
        return _dispatch(operator, args, kwargs or {})

    def __repr__(self):
        return f"Remote({self.values_})"

    def __getitem__(self, index):
        return super().__getitem__(_as_tensors(index))

    def __setitem__(self, index, value):
        if not isinstance(value, torch.Tensor):
            value = torch.full((), value, dtype=self.dtype, device=DEVICE)
        super().__setitem__(_as_tensors(index), value)

    def tolist(self):
        return self.values_.tolist()

    def numpy(self, **_):
        raise TypeError("A tensor on a GPU must go to the CPU before it becomes an array.")


class Active(TorchDispatchMode):
    """Needed for the operations that make a tensor on the device from none that is there."""

    def __torch_dispatch__(self, operator, types, args=(), kwargs=None):
        return _dispatch(operator, args, kwargs or {})


def _as_tensors(index):
    """PyTorch would put a list on the device at a level that no mode sees."""
    if isinstance(index, tuple):
        return tuple(map(_as_tensors, index))
    if isinstance(index, list):
        return _cpu_tensor(index, dtype=torch.long)
    return torch.from_numpy(index) if isinstance(index, np.ndarray) else index


def _refuse_a_mixture(operator, args, leaves):
    if operator in (aten.copy_.default, aten._pack_padded_sequence.default):
        return
    if operator in _INDEXING and isinstance(args[0], Remote):
        leaves = args[2:3]  # CUDA takes its indexes from either device.
    if any(isinstance(x, torch.Tensor) and not isinstance(x, Remote) and x.dim() for x in leaves):
        raise RuntimeError(f"{operator} was given tensors on two devices.")


def _dispatch(operator, args, kwargs):
    leaves, wanted = tree_leaves((args, kwargs)), kwargs.get("device")
    remotes = {id(x.values_): x for x in leaves if isinstance(x, Remote)}
    lands_there = wanted.type == DEVICE.type if wanted else bool(remotes)
    if not (remotes or lands_there):
        return operator(*args, **kwargs)
    if remotes:
        _refuse_a_mixture(operator, args, leaves)
    local_args, local_kwargs = tree_map_only(Remote, lambda x: x.values_, (args, kwargs))
    result = operator(*local_args, **local_kwargs | ({"device": "cpu"} if wanted else {}))
    if operator is aten.copy_.default:
        return args[0]
    if operator is aten._pack_padded_sequence.default:
        return Remote(result[0]), result[1]
    if torch.Tag.inplace_view in operator.tags and operator is not aten.detach_.default:
        return _reshaped(args[0], result)
    changed = remotes if operator._schema.is_mutable else {}

    def wrap(values):
        return changed[id(values)] if id(values) in changed else Remote(values)

    return tree_map_only(torch.Tensor, wrap, result) if lands_there else result


def _reshaped(remote, values):
    """An operation such as `squeeze_` must change the wrapper's own shape too."""
    before = torch._C._meta_in_tls_dispatch_include()
    torch._C._set_meta_in_tls_dispatch_include(True)
    try:
        with torch.utils._mode_utils.no_dispatch():
            aten.as_strided_(remote, values.shape, values.stride(), values.storage_offset())
    finally:
        torch._C._set_meta_in_tls_dispatch_include(before)
    return remote


def _tensor(*args, device=None, **kwargs):
    return _cpu_tensor(*args, **kwargs).to(device)


def _lstm(inputs, *rest):
    """As cuDNN's, it wants all on one device, and gives no gradient outside training mode."""
    if not isinstance(inputs, Remote):
        return torch.lstm(inputs, *rest)
    floats = [x for x in tree_leaves(rest) if torch.is_tensor(x) and x.is_floating_point()]
    assert all(isinstance(x, Remote) for x in floats)
    outputs = torch.lstm(*tree_map_only(Remote, torch.Tensor.cpu, (inputs, *rest)))
    is_training = rest[-2] if torch.is_tensor(rest[0]) else rest[-3]
    if not is_training:
        outputs = [output.detach() for output in outputs]
    return tree_map(lambda output: output.to(DEVICE), tuple(outputs))


torch.tensor, torch._VF.lstm = _tensor, _lstm
