"""Why a result or a chance is what it is."""
