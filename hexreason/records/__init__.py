"""The frozen records that every later room passes on, and that a trace stores."""
