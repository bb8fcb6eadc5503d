"""The search as a graph of Beliefs, and the goal read backward."""
