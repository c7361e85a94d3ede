"""The fight's panels. Each redraws from the desk."""
