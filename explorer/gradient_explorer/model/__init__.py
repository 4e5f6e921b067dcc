"""What the panes share: the document, its run, the cursor, and the worker for long work."""
