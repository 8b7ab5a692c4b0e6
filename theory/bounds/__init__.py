"""The explicit bounds, each written once as a `Formula`; one module for each theorem."""
