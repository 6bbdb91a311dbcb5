"""Many records at once: filters, statistics and ratings."""
