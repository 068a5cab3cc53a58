"""Daily puzzles: schedules, posts and streaks."""
