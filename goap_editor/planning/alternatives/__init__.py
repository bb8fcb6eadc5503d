"""The further plans after the cheapest: top-k planning over multisets of actions."""
