"""What anyone does without orders, and nothing else."""
