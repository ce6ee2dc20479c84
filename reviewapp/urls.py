from django.urls import include, path

urlpatterns = [
    path("", include("reviewapp.teams.urls")),
    path("accounts/", include("allauth.urls")),
]
