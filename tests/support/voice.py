"""Small audio files."""

import wave


def record(path, take=1, seconds=0.01):
    """A WAV file whose contents differ with `take`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes([take, 0]) * int(8000 * seconds))
    return path
