"""The canvas's scene model, camera, hit testing and snapping. None of it uses Qt."""
