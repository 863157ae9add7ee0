"""The release number, apart from the package so that `--version` imports nothing else."""

__version__ = "0.2.0"
