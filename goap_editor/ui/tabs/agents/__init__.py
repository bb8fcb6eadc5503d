"""The Agents tab."""
