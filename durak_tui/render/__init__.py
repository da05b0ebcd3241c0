"""A position in, styled lines out. The app and the exported pictures share this code."""
