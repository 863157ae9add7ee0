"""Statistics, tables and plots for runs."""
