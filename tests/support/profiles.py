"""How hard the property tests try. A test that wants its own numbers asks here, so that they grow too."""

from hypothesis import HealthCheck, settings

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    stateful_step_count=40,
    suppress_health_check=list(HealthCheck),
)
LONG = settings(SEEDED, derandomize=False, print_blob=True, max_examples=600, stateful_step_count=60)


def examples(count, **options):
    """Settings that try `count` examples in an ordinary run, and ten times as many in the long profile."""
    return settings(max_examples=count * settings().max_examples // SEEDED.max_examples, **options)
