"""Small widgets that know nothing of planning."""
