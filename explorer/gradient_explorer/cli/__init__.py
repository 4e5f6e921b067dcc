"""The command line. Only commands that draw import Qt."""
