"""Runs requests and due work for a list of features. It names no mode and no platform."""
