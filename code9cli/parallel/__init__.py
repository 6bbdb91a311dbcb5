"""One bounded, ordered map over worker processes.

work = partial(review, nodes=nodes)                  # a module-level function, so that it pickles
with closing(ordered_map(work, readings, jobs, send=lambda reading: reading.record)) as results:
    for reading, reviewed in results:
        ...                                          # write it, then flush
"""

from code9cli.parallel.ordered import ordered_map

__all__ = ["ordered_map"]
