"""Exports that draw: pictures, PDFs of many pages, and the web page."""
