"""What a claim is written with: its declaration, outcomes, statistics and profiles."""
