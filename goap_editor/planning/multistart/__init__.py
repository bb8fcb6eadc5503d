"""The cheapest plans from thousands of starts, with the work shared among them."""
