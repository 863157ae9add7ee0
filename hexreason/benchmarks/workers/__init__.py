"""Where questions are answered: in processes, in threads, or on a Dask cluster."""
