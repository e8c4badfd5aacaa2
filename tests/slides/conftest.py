import pytest

from puzzlequest.solvers import native


@pytest.fixture(params=["C", "Python"])
def either_path(request, monkeypatch):
    """Run a test with the kernel, and as an install without a compiler would."""
    if request.param == "Python":
        monkeypatch.setattr(native, "HAS_KERNEL", False)
    elif not native.HAS_KERNEL:
        pytest.skip("the C module is not built")
    return request.param


@pytest.fixture
def kernel():
    if not native.HAS_KERNEL:
        pytest.skip("the C module is not built")
    return native.kernel
