"""Every route, with every method, as every kind of user."""

import logging
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from reviewapp.api.tokens import token_create
from reviewapp.audit.selectors import head_of
from reviewapp.teams.models import Role
from tests.routes import world
from tests.routes.table import ACCOUNT, PUBLIC, ROUTES

METHODS = ("get", "post", "delete")


@dataclass
class Visitor:
    name: str
    role: Role | None = None  # In the team that is walked.
    is_signed_in: bool = True
    is_named: bool = True  # On the restricted matter.

    def signed_in_as(self, user):
        self.pages = Client(raise_request_exception=False)
        self.api = Client(raise_request_exception=False)
        if user:
            self.pages.force_login(user)
            secret = token_create(membership=user.memberships.get(), name=self.name)
            self.api.defaults["HTTP_AUTHORIZATION"] = f"Bearer {secret}"
        self.cookies = self.pages.cookies.output(attrs=[], header="", sep=";")
        return self

    def send(self, method, route, path):
        self.pages.cookies.load(self.cookies)  # An earlier request may have signed out.
        if not route.startswith("api:"):
            return getattr(self.pages, method)(path)
        as_json = method != "get" and route != "api:upload_file"
        options = {"content_type": "application/json"} if as_json else {}
        return getattr(self.api, method)(path, world.body_for(route), **options)


def routes_in(patterns, namespace="", parameters=()):
    for pattern in patterns:
        named = (*parameters, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes_in(pattern.url_patterns, inner, named)
        else:
            yield f"{namespace}{pattern.name}", named


def expected(visitor, route, parameters, method):
    """The statuses that are right, and whether this visitor may see the matter."""
    needs = ROUTES[route]
    in_matter = {"matter_id", "review_id", "signoff_id"} & set(parameters)
    sees = visitor.role is not None and visitor.is_named
    if needs == PUBLIC or (needs == ACCOUNT and visitor.is_signed_in):
        return {200, 302, 404, 405, 503}, False
    if not visitor.is_signed_in:
        return ({401} if route.startswith("api:") else {302}), False
    if getattr(needs, method) is None:
        return {405}, sees
    if (visitor.role is None and parameters) or (in_matter and not sees):
        return {404}, False
    if visitor.role and not visitor.role.covers(getattr(needs, method)):
        return {403}, sees
    return ({404} if needs.absent else {200, 201, 202, 204, 302, 409}), sees


def methods_of(route):
    needs = ROUTES[route]
    if needs in (PUBLIC, ACCOUNT) or not route.startswith("api:"):
        return ["get", "post"]
    return [method for method in METHODS if getattr(needs, method)]


def faults_of(visitor, route, parameters, method, path, team):
    statuses, sees = expected(visitor, route, parameters, method)
    with transaction.atomic():
        before = head_of(team).sha256
        response = visitor.send(method, route, path)
        body, changed = response.getvalue().decode(errors="replace"), head_of(team).sha256 != before
        transaction.set_rollback(True)
    if response.status_code not in statuses:
        yield f"answered {response.status_code}"
    if statuses == {302} and not response.get("Location", "").startswith("/accounts/login/"):
        yield "was not sent to sign in"
    if not sees and any(secret in body for secret in world.SECRETS):
        yield "was shown the matter"
    if changed and (method == "get" or response.status_code >= 400 or visitor.role is None):
        yield "changed something"


def test_the_table_names_every_route_and_no_other():
    assert sorted(name for name, _ in routes_in(get_resolver().url_patterns)) == sorted(ROUTES)


def test_every_route_lets_in_only_those_whom_the_table_names(
    team, owner, approver, author, viewer, outsider, make_member, model, finish_runs, caplog
):
    caplog.set_level(logging.ERROR, "django.request")
    members = {Role.OWNER: owner, Role.APPROVER: approver, Role.AUTHOR: author, Role.VIEWER: viewer}
    scene = world.build(team, members, model, finish_runs)
    left_out = make_member(Role.APPROVER, "Left out")
    visitors = [
        *(Visitor(role.value, role).signed_in_as(user) for role, user in members.items()),
        Visitor("colleague left out", Role.APPROVER, is_named=False).signed_in_as(left_out),
        Visitor("owner of another team").signed_in_as(outsider),
        Visitor("stranger", is_signed_in=False).signed_in_as(None),
    ]

    faults = []
    for route, parameters in routes_in(get_resolver().url_patterns):
        address = reverse(route, kwargs={name: scene.ids[name] for name in parameters})
        path = f"{address}?{urlencode(scene.query)}"
        faults += [
            f"{method.upper()} {route}: {visitor.name} {fault}"
            for method in methods_of(route)
            for visitor in visitors
            if is_worth_asking(visitor, route, method)
            for fault in faults_of(visitor, route, parameters, method, path, team)
        ]
    assert not faults, "\n".join(faults)


def is_worth_asking(visitor, route, method):
    """Authors and approvers are asked only where the answer may differ from an owner's."""
    is_between = visitor.role in (Role.AUTHOR, Role.APPROVER)
    if ROUTES[route] in (PUBLIC, ACCOUNT):
        return not is_between
    if getattr(ROUTES[route], method) is None:
        return visitor.role is Role.OWNER  # Whom nothing else would stop.
    if not is_between:
        return True
    if not visitor.is_named:
        return route.startswith(("matters:", "signoff:", "api:"))
    return getattr(ROUTES[route], method).covers(visitor.role)
