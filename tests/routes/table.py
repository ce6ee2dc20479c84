"""Who may use each route. A route with no line here fails the walk.

A new route takes one line. A new kind of id in an address takes one more, in `world.py`.
"""

from dataclasses import dataclass

from reviewapp.teams.models import Role

VIEWER, AUTHOR, APPROVER, OWNER = Role
PUBLIC = "public"  # Needs no account, and shows nothing of any team.
ACCOUNT = "account"  # Needs an account, and no role.


@dataclass(frozen=True)
class Needs:
    """The least role for each method that the route serves."""

    get: Role | None = None
    post: Role | None = None
    delete: Role | None = None
    absent: bool = False  # The walk has no such thing, so those who may look get 404.


ROUTES = {
    "health": PUBLIC,
    "teams:sign-in": PUBLIC,
    "teams:set-up": PUBLIC,
    "teams:join": PUBLIC,
    "account_login": PUBLIC,
    "account_logout": PUBLIC,
    "account_inactive": PUBLIC,
    "account_reset_password": PUBLIC,
    "account_reset_password_done": PUBLIC,
    "account_reset_password_from_key": PUBLIC,
    "account_reset_password_from_key_done": PUBLIC,
    "mfa_authenticate": PUBLIC,
    "openid_connect_login": PUBLIC,
    "openid_connect_callback": PUBLIC,
    "socialaccount_login_cancelled": PUBLIC,
    "api:openapi-json": PUBLIC,
    "api:api-root": PUBLIC,
    # An account's own pages
    "teams:account": ACCOUNT,
    "teams:mail": ACCOUNT,
    "account_reauthenticate": ACCOUNT,
    "account_change_password": ACCOUNT,
    "account_set_password": ACCOUNT,
    "mfa_index": ACCOUNT,
    "mfa_reauthenticate": ACCOUNT,
    "mfa_activate_totp": ACCOUNT,
    "mfa_deactivate_totp": ACCOUNT,
    "mfa_view_recovery_codes": ACCOUNT,
    "mfa_generate_recovery_codes": ACCOUNT,
    "mfa_download_recovery_codes": ACCOUNT,
    "socialaccount_connections": ACCOUNT,
    # Teams
    "teams:members": Needs(get=VIEWER, post=OWNER),
    "teams:member": Needs(get=OWNER, post=OWNER),
    "teams:remove": Needs(post=OWNER),
    "teams:revoke": Needs(post=OWNER),
    "teams:leave": Needs(get=VIEWER, post=VIEWER),
    "teams:settings": Needs(get=OWNER, post=OWNER),
    "teams:audit": Needs(get=OWNER),
    "teams:new": Needs(get=OWNER, post=OWNER),
    "teams:switch": Needs(post=VIEWER),
    "tokens:list": Needs(get=VIEWER, post=VIEWER),
    "tokens:revoke": Needs(post=VIEWER),
    # Matters
    "matters:list": Needs(get=VIEWER),
    "matters:new": Needs(get=AUTHOR, post=AUTHOR),
    "matters:sample": Needs(post=AUTHOR),
    "matters:dashboard": Needs(get=VIEWER),
    "matters:prepare": Needs(get=VIEWER, post=AUTHOR),
    "matters:start": Needs(post=AUTHOR),
    "matters:history": Needs(get=VIEWER),
    "matters:settings": Needs(get=AUTHOR, post=AUTHOR),
    "matters:legal-hold": Needs(post=OWNER),
    "matters:delete": Needs(get=AUTHOR, post=AUTHOR),
    "matters:file": Needs(get=VIEWER),
    "matters:passage": Needs(get=VIEWER),
    "matters:page-image": Needs(get=VIEWER),
    "matters:correct-value": Needs(get=AUTHOR, post=AUTHOR),
    "matters:original": Needs(get=VIEWER),
    "matters:remove-file": Needs(post=AUTHOR),
    "matters:review": Needs(get=VIEWER),
    "matters:progress": Needs(get=VIEWER),
    "matters:cancel": Needs(post=AUTHOR),
    "matters:retry": Needs(post=AUTHOR),
    "matters:assumption": Needs(get=AUTHOR, post=AUTHOR),
    "matters:snapshot": Needs(get=VIEWER, absent=True),
    "matters:snapshot-copy": Needs(get=VIEWER, absent=True),
    "matters:revision": Needs(get=VIEWER),
    "matters:accept": Needs(post=AUTHOR),
    "matters:tracked-changes": Needs(get=VIEWER, post=VIEWER),
    "matters:comments": Needs(get=VIEWER),
    "matters:report": Needs(get=VIEWER),
    "matters:test-case": Needs(get=VIEWER, post=VIEWER),
    "matters:reviewers": Needs(get=VIEWER, post=OWNER),
    "matters:new-persona": Needs(get=OWNER, post=OWNER),
    "matters:persona": Needs(get=OWNER, post=OWNER),
    "matters:new-rubric": Needs(get=OWNER, post=OWNER),
    "matters:rubric": Needs(get=OWNER, post=OWNER),
    # Sign-off
    "signoff:inbox": Needs(get=VIEWER),
    "signoff:matter": Needs(get=VIEWER),
    "signoff:trail": Needs(get=VIEWER),
    "signoff:record-json": Needs(get=VIEWER),
    "signoff:record-pdf": Needs(get=VIEWER),
    "signoff:ask": Needs(post=AUTHOR),
    "signoff:remark": Needs(post=AUTHOR),
    "signoff:withdraw": Needs(post=AUTHOR),
    "signoff:mark-sent": Needs(post=AUTHOR),
    "signoff:decide": Needs(post=APPROVER),
    "signoff:withdraw-waiver": Needs(post=APPROVER),
    "signoff:override": Needs(post=OWNER),
    # The API
    "api:me": Needs(get=VIEWER),
    "api:members": Needs(get=VIEWER),
    "api:list_matters": Needs(get=VIEWER),
    "api:create_matter": Needs(post=AUTHOR),
    "api:get_matter": Needs(get=VIEWER),
    "api:list_files": Needs(get=VIEWER),
    "api:upload_file": Needs(post=AUTHOR),
    "api:remove_file": Needs(delete=AUTHOR),
    "api:list_reviews": Needs(get=VIEWER),
    "api:start_review": Needs(post=AUTHOR),
    "api:get_review": Needs(get=VIEWER),
    "api:get_report": Needs(get=VIEWER),
    "api:get_record": Needs(get=VIEWER),
    "api:get_record_pdf": Needs(get=VIEWER),
    "api:get_conditions": Needs(get=VIEWER),
    "api:request_signoff": Needs(post=AUTHOR),
    "api:comment_on_finding": Needs(post=AUTHOR),
    "api:dismiss_finding": Needs(post=APPROVER),
    "api:override_review": Needs(post=OWNER),
    "api:list_signoffs": Needs(get=VIEWER),
    "api:get_signoff": Needs(get=VIEWER),
    "api:decide": Needs(post=APPROVER),
    "api:withdraw": Needs(post=AUTHOR),
    "api:mark_sent": Needs(post=AUTHOR),
}
