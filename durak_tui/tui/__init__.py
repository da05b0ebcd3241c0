"""The Textual app. It draws state and posts messages, and holds no rules."""
