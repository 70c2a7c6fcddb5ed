"""The players' page and its server. It needs the `serve` extra."""

from importlib.util import find_spec

from phasekeeper.domain.rulebook import BadInput


def require_extra() -> None:
    if not all(map(find_spec, ("ifaddr", "segno", "starlette", "uvicorn"))):
        raise BadInput("This needs the `serve` extra. In Phasekeeper's folder, run: pip install '.[serve]'")
