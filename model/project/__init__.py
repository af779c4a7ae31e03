"""Charts that belong together: shared declarations and linked charts."""
