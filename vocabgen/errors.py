"""The errors that users see: each has a stable code and one plain message."""


class VocabgenError(Exception):
    """A fault that a message explains in full, with no need of a traceback."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    def __reduce__(self) -> tuple[type["VocabgenError"], tuple[str, str]]:
        # So that it can come back from another process.
        return type(self), (self.code, self.message)

    def body(self) -> dict[str, dict[str, str]]:
        """The error as HTTP and `--requests` send it."""
        return {"error": {"code": self.code, "message": self.message}}


class InputError(VocabgenError, ValueError):
    """The user can mend this by changing what they sent (exit 2, HTTP 4xx)."""


class LimitError(InputError):
    """The input is past a stated limit (exit 2, HTTP 413)."""


class ConflictError(InputError):
    """The thing has changed since the user last saw it (exit 2, HTTP 409)."""


class SetupError(VocabgenError):
    """The models or the user's data folder cannot be made ready (exit 1, HTTP 503)."""


class SourceError(VocabgenError):
    """An online source failed or refused (exit 1, HTTP 502)."""
