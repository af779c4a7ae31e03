"""What the canvas shows and what lies under the pointer, worked out without Qt."""
