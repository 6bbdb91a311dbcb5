"""Starts the command. Loading it takes long enough for a Ctrl-C to land in it."""

import sys

from code9cli.cli.failure import INTERRUPTED


def main() -> None:
    try:
        from code9cli.cli.main import end_tidily_on_sigterm, prepare_streams, run

        prepare_streams()
        end_tidily_on_sigterm()
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
