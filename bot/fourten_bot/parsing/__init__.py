"""Reading times, time zones and game options as people type them."""
