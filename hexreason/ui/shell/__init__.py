"""An interactive session: keep premises, ask, ask why, and step through the graph."""
