"""Starts the command. Loading it takes long enough for a Ctrl-C to land in it."""

import gc
import sys

_INTERRUPTED = 130  # not imported from cli.failure, since a Ctrl-C may come while that loads


def main() -> None:
    try:
        # What loading makes lives to the end, so looking through it for garbage only slows the start.
        gc.disable()
        from code9cli.cli.main import end_tidily_on_signals, prepare_streams, run

        gc.freeze()
        gc.enable()
        prepare_streams()
        end_tidily_on_signals()
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
