import pytest

from benchmarks import shared_data


@pytest.fixture(scope="session")
def shared():
    if not shared_data.SHARED.is_dir():
        pytest.skip("needs the real data, which is not in the repository: see docs/development.md")
    return shared_data.SHARED


@pytest.fixture(scope="session")
def real_seasons(shared):
    return shared_data.real_seasons()
