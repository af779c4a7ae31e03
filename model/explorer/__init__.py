"""The explorer: novelty search on the real engine to reach things, and abstraction to rule them out."""
