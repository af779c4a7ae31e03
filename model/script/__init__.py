"""The typed language of guards, actions, labels and spoken text. It is parsed, never run."""
