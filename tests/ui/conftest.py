import pytest

from tests.ui.scripted import ScriptedDialogs
from ttm_editor.ui.context import Context


@pytest.fixture
def dialogs():
    return ScriptedDialogs()


@pytest.fixture
def context(qapp, dialogs, user_folder):
    context = Context.create(dialogs)
    yield context
    assert not dialogs.answers, "a dialog that the test expected never came"
