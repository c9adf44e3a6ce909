"""The ACP SDK, loaded on first use.

Its schema takes most of a second to import, which a daemon or a command that never meets such an
engine should not pay. Modules that name its types postpone their annotations for this reason.
"""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["acp"]


def _lazily(name: str) -> ModuleType:
    if name not in sys.modules:
        spec = find_spec(name)
        assert spec and spec.loader  # noqa: PT018
        spec.loader = LazyLoader(spec.loader)
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
    return sys.modules[name]


if TYPE_CHECKING:
    import acp
else:
    acp = _lazily("acp")
