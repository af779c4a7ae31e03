"""The Tuning panel: settings and variants in one table."""
