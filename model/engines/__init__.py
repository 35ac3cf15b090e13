"""Ways to run a network for tagging: packed pieces in, spans out."""
