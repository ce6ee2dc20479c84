from django.urls import include, path

from reviewapp.runs.views import health

urlpatterns = [
    path("healthz", health, name="health"),
    path("", include("reviewapp.api.urls")),
    path("", include("reviewapp.matters.urls")),
    path("", include("reviewapp.signoff.urls")),
    path("", include("reviewapp.teams.urls")),
    path("ledgers/", include("reviewapp.statements.urls")),
    path("reminders/", include("reviewapp.reminders.urls")),
    path("accounts/", include("reviewapp.teams.allauth_urls")),
]
