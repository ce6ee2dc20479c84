"""Those of allauth's pages that Coldread uses.

The rest stay out: an address is fixed by its invitation, and nobody signs up without one.
"""

from allauth.account.urls import urlpatterns as account
from allauth.socialaccount.providers.openid_connect import views as openid_connect
from allauth.socialaccount.urls import urlpatterns as single_sign_on
from django.urls import include, path

USED = {
    "account_change_password",
    "account_inactive",
    "account_login",
    "account_logout",
    "account_reauthenticate",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "account_set_password",
    "socialaccount_connections",
    "socialaccount_login_cancelled",
}

urlpatterns = [
    path("", include([each for each in account if each.name in USED])),
    path("2fa/", include("allauth.mfa.urls")),
    path("sso/", include([each for each in single_sign_on if each.name in USED])),
    path("oidc/<provider_id>/login/", openid_connect.login, name="openid_connect_login"),
    path(
        "oidc/<provider_id>/login/callback/",
        openid_connect.callback,
        name="openid_connect_callback",
    ),
]
