"""Who is acting, and whether they may."""

from dataclasses import dataclass
from typing import Literal

from core.errors import MootcourtError

Role = Literal["annotator", "researcher", "admin"]
ROLES: tuple[Role, ...] = ("annotator", "researcher", "admin")
"""Each may do all that those before it may."""


class NotAllowed(MootcourtError):
    pass


@dataclass(frozen=True)
class Actor:
    id: int | None
    name: str
    role: Role

    def has(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)


COMMAND_LINE = Actor(None, "the command line", "admin")
"""Whoever can run commands can read the home folder anyway."""


def require(actor: Actor | None, role: Role) -> Actor:
    """The actor as the database has them now: a page may have held on to an older one."""
    if actor is COMMAND_LINE:
        return actor
    from db.tables import User  # Commands that store nothing do without SQLAlchemy.
    from mootcourt.services.storage.database import reading

    with reading() as session:
        user = session.get(User, actor.id) if actor and actor.id else None
    if not (user and user.is_active):
        raise NotAllowed("Sign in to do this.")
    if not (now := Actor(user.id, user.name, as_role(user.role))).has(role):
        raise NotAllowed(f"Only {'an admin' if role == 'admin' else 'a researcher'} may do this.")
    return now


def as_role(name: str) -> Role:
    for role in ROLES:
        if role == name:
            return role
    raise MootcourtError(f"A role is one of: {', '.join(ROLES)}.")
