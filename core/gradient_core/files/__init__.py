"""Reading and writing: equations, lessons, projects, arrays and reports."""
