"""One module for each benchmark, with a function `rows()` that measures as it yields."""
