"""A pool on a Dask cluster, whose workers need not share the user's file system."""
