import pytest
from structlog.testing import capture_logs

from tests.harness.field import quick_field_fixture  # noqa: F401


@pytest.fixture(autouse=True)
def nothing_goes_wrong_unseen():
    with capture_logs() as logged:
        yield
    assert [line for line in logged if line["log_level"] == "error"] == []
