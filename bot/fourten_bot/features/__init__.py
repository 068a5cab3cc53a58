"""One folder or module for each feature."""
