"""All else that one can do in a round."""
