"""Opening, saving and recovering charts."""
