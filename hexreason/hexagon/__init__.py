"""The logical hexagon: positions, relations, anchoring and consistent states."""
