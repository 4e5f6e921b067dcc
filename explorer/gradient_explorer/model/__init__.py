"""What all panes share: the document, its run, and the cursor."""
