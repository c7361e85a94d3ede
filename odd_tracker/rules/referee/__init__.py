"""Adding, editing, ordering and overruling."""
