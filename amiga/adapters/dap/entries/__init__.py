"""What the editor shows as variables."""
