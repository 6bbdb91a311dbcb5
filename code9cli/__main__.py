"""Starts the command. Loading it takes long enough for a Ctrl-C to land in it."""

import gc
import sys

_INTERRUPTED = 130  # not imported from cli.failure, since a Ctrl-C may come while that loads
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
"""With Python's 700, loading rich or NumPy sets off a hundred collections. Records hold no cycles."""


def main() -> None:
    try:
        # What loading makes lives to the end, so looking through it for garbage only slows the start.
        gc.disable()
        from code9cli.cli.main import end_tidily_on_signals, prepare_streams, run

        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        prepare_streams()
        end_tidily_on_signals()
        status = run(sys.argv[1:])
        gc.freeze()  # or Python would look through everything once more as it exits
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
