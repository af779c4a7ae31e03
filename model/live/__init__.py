"""The editor's side of the live link, which docs/link-protocol.md describes. It opens no socket itself."""
