"""Ready-made claims on other people's code: a family of algorithms, or a learner."""
