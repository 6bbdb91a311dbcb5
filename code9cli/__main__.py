"""Starts the command. Loading it takes long enough for a Ctrl-C to land in it."""

import gc
import sys

from code9cli.cli.failure import INTERRUPTED


def main() -> None:
    try:
        # What loading makes lives to the end, so looking through it for garbage only slows the start.
        gc.disable()
        from code9cli.cli.main import end_tidily_on_sigterm, prepare_streams, run

        gc.freeze()
        gc.enable()
        prepare_streams()
        end_tidily_on_sigterm()
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
