"""Makes a problem smaller before any search. Each step says why it keeps the cheapest plan."""
