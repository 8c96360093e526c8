from tests.storage.disk import game, path

__all__ = ["game", "path"]
