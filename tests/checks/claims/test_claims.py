"""One test for each built-in claim, collected by the pytest plugin."""

from checks.catalogue import load_claims

CLAIMS = list(load_claims().values())
