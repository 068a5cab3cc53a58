"""Erasing a player, and expiring a chat that the bot has left."""
