import pytest

from tests.readers.orders.table import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture(scope="module")
def prep():
    """For tests that only read."""
    return Table()
