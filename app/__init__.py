"""Phasekeeper: run, replay and audit HERO System and Novus fights.

The public API is the three names in `__all__`, and docs/python-api.md describes it.
Every module under this one is internal, and may change in any release.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from phasekeeper.api import Fight, Refusal, Store

__all__ = ["Fight", "Refusal", "Store"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that importing the package costs nothing.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from phasekeeper import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return __all__
