"""The search algorithms of the portfolio, one to a file."""
