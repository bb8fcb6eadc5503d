"""What one window is working on. Widgets show this and ask it for changes; they own no data."""
