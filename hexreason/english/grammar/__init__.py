"""The rules of the grammar, each with its example. `chart.py` explains the notation."""
