from django.urls import URLPattern, URLResolver, include, path

from reviewapp.reminders import views
from reviewapp.reminders.models import Batch
from reviewapp.runpages.views import listing

batch_patterns: list[URLPattern | URLResolver] = [
    path("", views.result, name="result"),
    path("approve/", views.approve, name="approve"),
    path("notes/", views.save_notes, name="notes"),
    path("reminders.zip", views.zip_file, name="zip"),
    path("", include("reviewapp.runpages.urls")),
]

app_name = "reminders"
urlpatterns = [
    path("", listing, {"model": Batch}, name="list"),
    path("new/", views.new_batch, name="new"),
    path("<uuid:batch_id>/", include(batch_patterns), {"model": Batch}),
]
