"""What the journal comes to: ratings, the next opponent, streaks and mistakes to try again."""
