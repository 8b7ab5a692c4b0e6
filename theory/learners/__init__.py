"""Online learners, each with `suggest` and `observe`; one module for each kind of feedback."""
