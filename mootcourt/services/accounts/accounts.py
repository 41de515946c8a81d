"""People and their roles. An account is deactivated, never deleted, so its ratings stay."""

from dataclasses import dataclass

from sqlalchemy import delete, or_, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.errors import MootcourtError
from db.tables import Attempts, Link, SignIn, User
from mootcourt.services.accounts.credentials import clean_name, folded, hash_password, token_hash
from mootcourt.services.accounts.roles import Actor, Role, as_role, require
from mootcourt.services.accounts.sign_ins import check_password
from mootcourt.services.storage.database import reading, writing


@dataclass(frozen=True)
class Account:
    name: str
    role: Role
    is_active: bool


def has_admin() -> bool:
    with reading() as session:
        return bool(admins(session))


def admins(session: Session, lock: bool = False) -> list[User]:
    query = select(User).filter_by(role="admin", is_active=True).order_by(User.id)
    return list(session.scalars(query.with_for_update() if lock else query))


def everyone(actor: Actor) -> list[Account]:
    require(actor, "admin")
    with reading() as session:
        users = session.scalars(select(User).order_by(User.folded_name))
        return [Account(user.name, as_role(user.role), user.is_active) for user in users]


def rows(actor: Actor) -> list[dict[str, str]]:
    return [
        {"Name": one.name, "Role": one.role, "State": "active" if one.is_active else "deactivated"}
        for one in everyone(actor)
    ]


def add(actor: Actor, name: str, password: str, role: Role) -> None:
    require(actor, "admin")
    hashed = hash_password(password)
    with writing() as session:
        insert(session, name, hashed, role)


def insert(session: Session, name: str, password_hash: str, role: Role) -> User:
    name = clean_name(name)
    session.add(
        user := User(name=name, folded_name=folded(name), role=role, password_hash=password_hash)
    )
    try:
        session.flush()
    except IntegrityError as error:
        raise MootcourtError(f"The name “{name}” is taken.") from error
    return user


def find(session: Session, name: str) -> User:
    if not (user := session.scalar(select(User).filter_by(folded_name=folded(name)))):
        raise MootcourtError(f"There is no account “{name}”.")
    return user


def change(
    actor: Actor, name: str, role: Role | None = None, is_active: bool | None = None
) -> None:
    """Links that a former admin made stop working."""
    require(actor, "admin")
    with writing() as session:
        before, user = admins(session, lock=True), find(session, name)
        user.role = as_role(role or user.role)
        user.is_active = user.is_active if is_active is None else is_active
        is_admin = user.is_active and user.role == "admin"
        if before == [user] and not is_admin:
            raise MootcourtError(f"{user.name} is the only admin: make another one first.")
        if not user.is_active:
            session.execute(delete(SignIn).filter_by(user_id=user.id))
        made_by_them = [] if is_admin else [Link.created_by == user.id]
        session.execute(delete(Link).where(or_(Link.user_id == user.id, *made_by_them)))


def change_password(actor: Actor, old: str, new: str, token: str) -> None:
    """Every sign-in ends but the one with this token."""
    actor, hashed = require(actor, "annotator"), hash_password(new)
    with reading() as session:
        stored = find(session, actor.name).password_hash
    check_password(actor.name, old, stored)
    with writing() as session:
        set_password(session, find(session, actor.name), hashed, token)


def set_password(session: Session, user: User, password_hash: str, kept_token: str = "") -> None:
    user.password_hash, is_other = password_hash, SignIn.token_hash != token_hash(kept_token)
    session.execute(delete(SignIn).where(SignIn.user_id == user.id, is_other))
    session.execute(delete(Link).filter_by(user_id=user.id))
    session.execute(delete(Attempts).filter_by(name_hash=token_hash(user.folded_name)))
