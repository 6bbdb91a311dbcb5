"""Sessions at the keyboard. They print nothing themselves: the command gives them a `Terminal`."""
