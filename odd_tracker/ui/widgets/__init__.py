"""Parts that any feature can use. They know nothing of the open encounter."""
