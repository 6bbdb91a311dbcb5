"""Games in progress: objects that take one action and return what happened. They print nothing."""
