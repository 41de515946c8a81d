import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from core.errors import MootcourtError
from db.tables import Base
from mootcourt.jobs import control, removal
from mootcourt.services.accounts import accounts, links, sign_ins
from mootcourt.services.accounts.roles import COMMAND_LINE, Actor, NotAllowed
from mootcourt.services.attacks import named_campaigns, refusals
from mootcourt.services.datasets import datasets
from mootcourt.services.models import model_transfer
from mootcourt.services.storage.database import reading
from mootcourt.services.studies import studies, study_results
from tests.stores import person

pytestmark = pytest.mark.usefixtures("database")
PASSWORD = "caf\u00e9 au lait"


def later(monkeypatch, seconds):
    monkeypatch.setattr(time, "time", lambda now=time.time(): now + seconds)  # noqa: B008


def test_the_first_admins_link_works_once_and_no_secret_is_stored():
    old, token = links.for_first_admin(), links.for_first_admin()
    with pytest.raises(MootcourtError, match="10 to"):
        links.redeem(token, "Ana", "short")
    cookie = links.redeem(token, " Ana  Ruiz ", PASSWORD)
    assert sign_ins.actor_for(cookie) == Actor(1, "Ana Ruiz", "admin")
    assert sign_ins.actor_for(sign_ins.sign_in("ana ruiz", "cafe\u0301 au lait"))
    for used in (old, token):
        with pytest.raises(MootcourtError, match="expired"):
            links.redeem(used, "Eve", PASSWORD)
    assert links.for_first_admin() is None
    invitation = links.invite(COMMAND_LINE, "annotator")
    with reading() as session:
        stored = repr([session.execute(select(t)).all() for t in Base.metadata.sorted_tables])
    assert "$argon2id$" in stored
    assert not any(secret in stored for secret in (PASSWORD, cookie, invitation))


def test_an_invitation_expires_is_revoked_or_lets_in_one(monkeypatch):
    person("taken")
    raced, revoked, expired = (links.invite(COMMAND_LINE, "researcher", days=1) for _ in range(3))
    with pytest.raises(MootcourtError, match="taken"):
        links.redeem(raced, "TAKEN", PASSWORD)
    with ThreadPoolExecutor(3) as pool:
        tries = [pool.submit(links.redeem, raced, name, PASSWORD) for name in "abc"]
    assert sorted(type(attempt.exception()).__name__ for attempt in tries)[1:] == [
        "MootcourtError",
        "NoneType",
    ]
    links.revoke(COMMAND_LINE, links.inspect(revoked).id)
    assert len(links.unused(COMMAND_LINE)) == 1
    later(monkeypatch, 86401)
    for token in (revoked, expired):
        with pytest.raises(MootcourtError, match="expired"):
            links.inspect(token)


def test_wrong_passwords_are_slowed_for_any_name(monkeypatch):
    accounts.add(COMMAND_LINE, "ana", PASSWORD, "annotator")
    later(monkeypatch, 0)  # Stops the clock.
    for name in ("nobody\0", "ana"):
        for _ in range(5):
            with pytest.raises(MootcourtError, match="is wrong"):
                sign_ins.sign_in(name, "")
        with pytest.raises(MootcourtError, match="Too many"):
            sign_ins.sign_in(name.upper(), PASSWORD)
    later(monkeypatch, 3)
    assert sign_ins.sign_in("ana", PASSWORD)


def test_a_reset_a_change_or_deactivation_ends_sign_ins():
    admin = person("admin", "admin")
    first = links.redeem(links.invite(admin, "annotator"), "bo", PASSWORD)
    second = links.redeem(links.reset(admin, "bo"), "another name", "a new password")
    bo = sign_ins.actor_for(second)
    assert (sign_ins.actor_for(first), bo.name) == (None, "bo")
    third = sign_ins.sign_in("bo", "a new password")
    accounts.change_password(bo, "a new password", PASSWORD, third)
    assert (sign_ins.actor_for(second), sign_ins.actor_for(third)) == (None, bo)
    accounts.change(admin, "bo", is_active=False)
    assert sign_ins.actor_for(third) is None
    with pytest.raises(MootcourtError, match="is wrong"):
        sign_ins.sign_in("bo", PASSWORD)


def test_the_last_admin_stays_and_a_former_one_keeps_nothing():
    first = person("first", "admin")
    with pytest.raises(MootcourtError, match="only admin"):
        accounts.change(first, "first", is_active=False)
    token = links.invite(first, "admin")
    accounts.change(person("second", "admin"), "first", role="annotator")
    with pytest.raises(NotAllowed):
        accounts.everyone(first)
    with pytest.raises(MootcourtError, match="revoked"):
        links.inspect(token)


def test_each_service_checks_the_role():
    for_researchers = [
        (datasets.names,), (datasets.describe, "x"), (named_campaigns.file, "x"),
        (control.listed, None),
        (control.log, 1), (control.cancel, 1), (control.launch, None), (studies.overviews,),
        (studies.create, "x", None, None), (studies.adjudicate, 1, True), (refusals.refuse, []),
        (studies.set_excluded, 1, 1, True), (study_results.findings, 1), (study_results.example, 1),
        (study_results.export, 1, "ratings.csv"), (model_transfer.export_model, "echr"),
    ]  # fmt: skip
    for_admins = [
        (links.invite, "admin"), (links.reset, "r"), (accounts.change, "r", "admin"),
        (removal.remove, "model", "x"), (studies.remove, 1, 0),
    ]  # fmt: skip
    annotator, researcher = person("a"), person("r", "researcher")
    pretenders = [None, annotator, Actor(annotator.id, "a", "admin"), Actor(None, "x", "admin")]
    for services, actors in [(for_researchers, pretenders), (for_admins, [researcher])]:
        for service, *arguments in services:
            for actor in actors:
                with pytest.raises(NotAllowed):
                    service(actor, *arguments)


def test_users_are_managed_from_the_terminal(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{PASSWORD}\r\n"))
    assert command("users", "add", "ana", "--role", "admin").code == 0
    assert sign_ins.sign_in("ana", PASSWORD)
    link = command("users", "invite", "--public-url", "https://lab.example/m/", "--note", "Bo").out
    assert link.startswith("https://lab.example/m/account/join?token=")
    assert "invitation   annotator   Bo" in command("users", "list").out
    assert "only admin" in command("users", "change", "ana", "--deactivate").err
