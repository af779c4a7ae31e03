"""What every part of the editor builds on: documents, the workspace, background jobs and the theme."""
