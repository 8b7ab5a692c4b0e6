"""What a proof trusts, together with `terms.py`. Nothing here imports a tactic."""
