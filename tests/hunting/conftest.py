from tests.framework.conftest import claims_file

__all__ = ["claims_file"]
