from django.urls import path

from reviewapp.teams import views

app_name = "teams"
urlpatterns = [
    # Stands in front of allauth's own page, at the same address.
    path("accounts/login/", views.sign_in, name="sign-in"),
    path("set-up/", views.set_up, name="set-up"),
]
