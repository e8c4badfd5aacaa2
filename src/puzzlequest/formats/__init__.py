"""Text and files in and out, a module a format."""
