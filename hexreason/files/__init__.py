"""Files as people save them: text, JSON records, tables and labels in, and safe files out."""
