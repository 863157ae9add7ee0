"""hexreason inside other programs. Import the public names from `hexreason` itself."""
