"""A link as a QR code in a terminal. The TUI imports this before it knows that the `serve` extra is there."""

QUIET_ZONE = 2  # modules; with the usual 4, the code would not fit 24 rows


def qr_rows(link: str) -> list[str]:
    """Two modules to a character. Show them black on white in any theme, as a camera expects."""
    import segno

    modules = [[*row] for row in segno.make_qr(link, error="l").matrix_iter(border=QUIET_ZONE)]
    pairs = zip(modules[::2], [*modules[1::2], [0] * len(modules)], strict=True)
    return ["".join(" ▄▀█"[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
