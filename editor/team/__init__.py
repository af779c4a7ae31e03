"""Projects, the stage and version control."""
