"""The Thoughts and the Beliefs panels."""
