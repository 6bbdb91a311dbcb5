"""Forms for other programs: CSV, JSON, workflow commands and patches."""
