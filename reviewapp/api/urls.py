from django.urls import include, path

from reviewapp.api import views

token_patterns = [
    path("", views.tokens, name="list"),
    path("<uuid:token_id>/revoke/", views.revoke, name="revoke"),
]

urlpatterns = [
    path("api/v1/", include("reviewapp.api.v1")),
    path("team/tokens/", include((token_patterns, "tokens"))),
]
