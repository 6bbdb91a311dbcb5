"""One module a command. Each has `command`, whose docstring is its help, and `EXAMPLES`."""
