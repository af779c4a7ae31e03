"""The frame around the canvas."""
