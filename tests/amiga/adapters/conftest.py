from tests.amiga.cli.conftest import start  # noqa: F401
