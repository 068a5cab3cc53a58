"""The Countdown numbers round."""
