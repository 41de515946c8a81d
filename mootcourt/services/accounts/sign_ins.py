"""Signing in and out. The browser keeps a token, and the database its hash."""

import secrets
import time

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.errors import MootcourtError
from db.tables import Attempts, SignIn, User
from mootcourt.presentation.wording import duration
from mootcourt.services.accounts.credentials import folded, is_password, token_hash
from mootcourt.services.accounts.roles import Actor, as_role
from mootcourt.services.storage.database import reading, writing

SIGN_IN_SECONDS = 30 * 86400

_FREE_TRIES, _LONGEST_WAIT, _FORGOTTEN_AFTER = 4, 300, 86400


def sign_in(name: str, password: str) -> str:
    with reading() as session:
        user = session.scalar(select(User).filter_by(folded_name=folded(name), is_active=True))
    check_password(name, password, user.password_hash if user else None)
    assert user
    with writing() as session:
        # It may have been reset while the old one was being checked.
        now = session.get_one(User, user.id, with_for_update=True)
        if now.password_hash != user.password_hash:
            raise MootcourtError("The password has just been changed.")
        return begin(session, user)


def check_password(name: str, password: str, stored: str | None) -> None:
    """A try is counted before it is checked, so that many at once are slowed too."""
    key, now = token_hash(folded(name)), time.time()
    try:
        with writing() as session:
            session.execute(delete(Attempts).where(Attempts.next_at < now - _FORGOTTEN_AFTER))
            tries = session.get(Attempts, key, with_for_update=True)
            tries = tries or Attempts(name_hash=key, count=0, next_at=0)
            if tries.count > _FREE_TRIES and tries.next_at > now:
                wait = duration(tries.next_at - now)
                raise MootcourtError(f"Too many wrong passwords: try again in {wait}.")
            tries.count += 1
            tries.next_at = now + min(2 ** min(tries.count - _FREE_TRIES, 20), _LONGEST_WAIT)
            session.add(tries)
    except IntegrityError as error:
        raise MootcourtError("This name is being tried elsewhere too: try again.") from error
    if not is_password(password, stored):
        raise MootcourtError("The name or the password is wrong.")
    with writing() as session:
        session.execute(delete(Attempts).filter_by(name_hash=key))


def begin(session: Session, user: User) -> str:
    token, now = secrets.token_urlsafe(32), time.time()
    session.execute(delete(SignIn).where(SignIn.expires_at < now))
    session.add(
        SignIn(token_hash=token_hash(token), user_id=user.id, expires_at=now + SIGN_IN_SECONDS)
    )
    return token


def actor_for(token: str | None) -> Actor | None:
    if not token:
        return None
    query = select(User).join(SignIn).where(SignIn.token_hash == token_hash(token), User.is_active)
    with reading() as session:
        user = session.scalar(query.where(SignIn.expires_at > time.time()))
    return Actor(user.id, user.name, as_role(user.role)) if user else None


def sign_out(token: str) -> None:
    with writing() as session:
        session.execute(delete(SignIn).filter_by(token_hash=token_hash(token)))
