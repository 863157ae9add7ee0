"""Every source of assumptions, and the one search over them."""
