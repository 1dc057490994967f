from pathlib import Path


def pytest_addoption(parser):
    parser.addoption(
        "--app", type=Path, help="try the stand-alone app in this folder, in place of pip's installs"
    )
