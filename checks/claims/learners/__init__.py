"""Claims on the learners for partial feedback, drift and privacy."""
