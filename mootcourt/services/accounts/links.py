"""Links for one use: the first admin's, invitations and password resets."""

import secrets
import time
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.errors import MootcourtError
from db.tables import Link, Member, Study, User
from mootcourt.services.accounts import accounts, sign_ins
from mootcourt.services.accounts.credentials import clean_name, hash_password, token_hash
from mootcourt.services.accounts.roles import Actor, Role, as_role, require
from mootcourt.services.storage.database import reading, writing

JOIN_PATH = "/account/join"
LONGEST_DAYS = 90

_DAY = 86400


@dataclass(frozen=True)
class OpenLink:
    id: int
    purpose: str
    """setup, invitation or reset."""
    role: Role
    note: str
    """For a reset, the account's name."""
    expires_at: float


def address(server_url: str, token: str) -> str:
    return f"{server_url.rstrip('/')}{JOIN_PATH}?token={token}"


def for_first_admin() -> str | None:
    """A new token, in place of any earlier one, while there is no admin."""
    with writing() as session:
        session.execute(delete(Link).filter_by(purpose="setup"))
        return (
            None if accounts.admins(session) else _add(session, 1, "setup", role="admin", note="")
        )


def invite(
    actor: Actor, role: Role, note: str = "", days: float = 7, study_id: int | None = None
) -> str:
    """Whoever uses it becomes a member of the study, if one is given."""
    actor, note = require(actor, "admin"), clean_name(note, "note") if note.strip() else ""
    if not 0 < days <= LONGEST_DAYS:
        raise MootcourtError(f"An invitation lasts for up to {LONGEST_DAYS} days.")
    with writing() as session:
        if study_id is not None and not session.get(Study, study_id):
            raise MootcourtError("This study has been deleted.")
        terms = {"role": as_role(role), "note": note, "study_id": study_id}
        return _add(session, days, "invitation", created_by=actor.id, **terms)


def reset(actor: Actor, name: str) -> str:
    actor = require(actor, "admin")
    with writing() as session:
        if not (user := accounts.find(session, name)).is_active:
            raise MootcourtError(f"The account “{user.name}” is deactivated.")
        session.execute(delete(Link).filter_by(user_id=user.id))
        whose = {"user_id": user.id, "role": user.role, "note": user.name}
        return _add(session, 1, "reset", created_by=actor.id, **whose)


def unused(actor: Actor) -> list[OpenLink]:
    require(actor, "admin")
    query = select(Link).where(Link.expires_at > time.time(), Link.purpose != "setup")
    with reading() as session:
        return list(map(_as_open, session.scalars(query.order_by(Link.id))))


def rows(actor: Actor) -> list[dict[str, str]]:
    return [
        {"Link": str(link.id), "For": link.purpose, "Role": link.role, "Note": link.note}
        | {"Expires": time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(link.expires_at))}
        for link in unused(actor)
    ]


def revoke(actor: Actor, link_id: int) -> None:
    require(actor, "admin")
    with writing() as session:
        if not (link := session.get(Link, link_id)):
            raise MootcourtError(f"There is no unused link {link_id}.")
        session.delete(link)


def inspect(token: str) -> OpenLink:
    with reading() as session:
        return _as_open(_find(session, token, lock=False))


def redeem(token: str, name: str, password: str) -> str:
    """Gives a sign-in's token. If the name or password is refused, the link still works."""
    inspect(token)
    hashed = hash_password(password)
    with writing() as session:
        session.delete(link := _find(session, token, lock=True))
        if link.user_id:
            accounts.set_password(session, user := session.get_one(User, link.user_id), hashed)
        else:
            user = accounts.insert(session, name, hashed, as_role(link.role))
            if link.study_id:
                session.add(Member(study_id=link.study_id, user_id=user.id))
        return sign_ins.begin(session, user)


def _add(session: Session, days: float, purpose: str, **more: object) -> str:
    token, expires_at = secrets.token_urlsafe(32), time.time() + days * _DAY
    session.add(Link(token_hash=token_hash(token), purpose=purpose, expires_at=expires_at, **more))
    return token


def _find(session: Session, token: str, lock: bool) -> Link:
    query = select(Link).where(Link.token_hash == token_hash(token), Link.expires_at > time.time())
    link = session.scalar(query.with_for_update() if lock else query)
    if not link or (link.purpose == "setup" and accounts.admins(session)):
        raise MootcourtError(
            "This link has expired, or has been used or revoked: ask for a new one."
        )
    return link


def _as_open(link: Link) -> OpenLink:
    return OpenLink(link.id, link.purpose, as_role(link.role), link.note, link.expires_at)
