"""The state machine that serves every method, and the trace that it leaves."""
