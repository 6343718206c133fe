import pytest

from pages.methods import METHODS
from pages.methods.ensembles import ENSEMBLES


@pytest.fixture(autouse=True)
def _ensembles(monkeypatch):
    for name, descriptor in ENSEMBLES.items():
        monkeypatch.setitem(METHODS, name, descriptor)
