"""The node graph: drawing it, and editing it by mouse and keyboard."""
