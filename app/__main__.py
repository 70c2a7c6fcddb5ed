"""Where the `phasekeeper` command starts."""

import gc


def main() -> None:
    # Imports make many objects and little garbage. Searching for it less often saves an eighth of the start.
    gc.set_threshold(100_000)
    from phasekeeper import cli

    cli.main()


if __name__ == "__main__":
    main()
