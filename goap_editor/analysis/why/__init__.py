"""Why there is no plan, why a step is taken, and why an action is not."""
