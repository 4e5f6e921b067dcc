"""The immutable document that the window edits and a project file stores, and every edit of it."""
