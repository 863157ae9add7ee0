"""The command line, pages and servers."""
