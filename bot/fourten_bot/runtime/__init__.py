"""Running the process: HTTP, health, metrics and logs."""
