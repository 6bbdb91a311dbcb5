"""The `code9` command. Only this part prints, prompts or exits."""
