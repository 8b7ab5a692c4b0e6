import pytest

from checks import Profile
from checks.proving.attempts import Attempts


@pytest.fixture
def attempt():
    """The prover alone, in this process, with no search to catch its mistakes."""
    return lambda claim, seconds=3: Attempts(Profile.CI, seconds).at(claim)
