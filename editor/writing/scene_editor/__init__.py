"""The writing view: a full-size text editor for a scene, or for any other script."""
