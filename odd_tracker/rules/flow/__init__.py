"""The stages of a round, the opening and the end: what is asked, and what an answer does."""
