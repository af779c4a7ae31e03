"""What the editor takes from a peer, as docs/link-protocol.md lists it."""

PEERS = 32
"""Connections at one time."""
GREETING_BYTES = 1024
GREETING_SECONDS = 5
MESSAGE_BYTES = 8 * 1024 * 1024
REQUEST_BYTES = 256 * 1024
UNSENT_BYTES = 16 * 1024 * 1024
UNPLAYED_BYTES = 64 * 1024 * 1024
"""Of a tape that the editor has yet to replay."""
CHARACTERS = 100_000
