"""What every game shares: matches, records, links and pictures. It knows no game."""
