"""What a drag does. Each gesture previews as it goes, makes one edit when dropped, and none if cancelled."""
