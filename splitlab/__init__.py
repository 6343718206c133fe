"""What a user calls: `explain`, the command line, and every public name of `engine`.

Each is imported when it is first used, so that `import splitlab` is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from splitlab.extras import check_not_hidden

if TYPE_CHECKING:
    from engine import *  # noqa: F403
    from splitlab.cli import main as main
    from splitlab.notebook import explain as explain

_OWN = {"explain": "splitlab.notebook", "main": "splitlab.cli"}


def _public() -> dict[str, str]:
    check_not_hidden(("engine",))
    return dict.fromkeys(import_module("engine").__all__, "engine") | _OWN


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return list(_public())
    if name == "estimators":  # not in __all__, since it needs scikit-learn
        return import_module("splitlab.estimators")
    if not name.startswith("_") and (home := _OWN.get(name) or _public().get(name)):
        return getattr(import_module(home), name)
    raise AttributeError(f"module 'splitlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *_public()]
