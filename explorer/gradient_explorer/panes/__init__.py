"""The panes. Each follows the workspace, holds no maths, and never calls another."""
