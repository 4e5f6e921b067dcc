"""Reading and writing files: equations, lessons, projects, snapshots, arrays and reports."""
