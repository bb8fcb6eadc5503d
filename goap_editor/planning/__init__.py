"""From a domain to a problem, to a search, to the cheapest plan and its alternatives."""
