"""Where the `phasekeeper` command starts."""

import gc
import signal


def main() -> None:
    # Imports make many objects and little garbage, so none is sought among them.
    gc.disable()
    from phasekeeper import cli

    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _end)
    cli.main()


def _end(number: int, frame: object) -> None:
    """As the signal would have ended us, but leaving no half-written file."""
    from phasekeeper.writing import discard_drafts

    discard_drafts()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


if __name__ == "__main__":
    main()
