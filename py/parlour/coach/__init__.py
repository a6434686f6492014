"""What bots do for people: moves, hints, reviews and answers to puzzle tries."""
