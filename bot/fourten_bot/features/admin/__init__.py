"""Settings and moderation."""
