"""Games with friends elsewhere. See docs/friends.md.

Each person signs all that they have done, and every device works out the same game from that.
"""
