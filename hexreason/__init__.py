"""True, False or Unknown from English premises, with a proof behind the answer."""
