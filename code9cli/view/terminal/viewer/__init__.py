"""The state and layout of the replay viewer. cli/commands/replay runs it on a terminal."""
