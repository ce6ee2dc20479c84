from django.urls import path

from reviewapp.teams.views import account, joining, members, team

app_name = "teams"
urlpatterns = [
    # Stands in front of allauth's own page, at the same address.
    path("accounts/login/", joining.sign_in, name="sign-in"),
    path("set-up/", joining.set_up, name="set-up"),
    path("join/<str:token>/", joining.join, name="join"),
    path("account/", account.profile, name="account"),
    path("account/mail/", account.mail, name="mail"),
    path("team/", members.members, name="members"),
    path("team/members/<int:membership_id>/", members.member, name="member"),
    path("team/members/<int:membership_id>/remove/", members.remove, name="remove"),
    path("team/invitations/<uuid:invitation_id>/revoke/", members.revoke, name="revoke"),
    path("team/leave/", members.leave, name="leave"),
    path("team/settings/", team.configure, name="settings"),
    path("team/audit/", team.audit, name="audit"),
    path("teams/new/", team.create, name="new"),
    path("teams/<uuid:team_id>/switch/", team.switch, name="switch"),
]
