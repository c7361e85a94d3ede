"""Distance, reach and room. Nothing else does arithmetic on positions."""
