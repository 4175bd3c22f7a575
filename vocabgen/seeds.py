"""Seeds, by which a user can have the same result again."""

import secrets


def seed_or_drawn(seed: int | None) -> int:
    """The seed given, or else a new one that is short enough to type."""
    return secrets.randbelow(10**9) if seed is None else seed
