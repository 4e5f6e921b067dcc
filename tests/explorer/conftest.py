import pytest
from user import User


@pytest.fixture
def use(open_window):
    """Opens a model as `open_window` does, and gives a user in front of it."""
    return lambda *model: User(open_window(*model))
