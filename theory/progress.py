"""How long work reports that it advances."""

from collections.abc import Callable

Progress = Callable[[int], object]  # told how many more steps are done


def unreported(steps: int) -> None:
    """The `Progress` of work that nobody watches."""
